package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

// inCI is a fresh runner: no store, no terminal, and an Actions token.
func (r reviewer) inCI(access fakegithub.Access, env ...string) outcome {
	r.t.Helper()
	runner := newUser(r.t).With(r.gh.EnvWithToken(r.gh.Token(fakegithub.ActionsBot, access))...).With(env...)
	return runner.Try("review", r.pr.String(), "--submit", "--json")
}

func TestUnattendedRunsWithNoStoreKeepOneThreadAndOneSummary(t *testing.T) {
	r := newReviewer(t)
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	r.pr.Push("Sign in", fakegithub.Files{"auth.go": "var token = \"" + secret + "\"\n"})
	r.inCI(fakegithub.CanResolve, "GRIPPY_MODEL=none").Exits(0).Prints(`"verdict"`)
	writes := len(r.gh.Writes())
	r.inCI(fakegithub.CanResolve, "GRIPPY_MODEL=none").Exits(0)
	if len(r.gh.Writes()) != writes {
		t.Errorf("a second run at the same head wrote %v", r.gh.Writes()[writes:])
	}
	if _, thread := r.sentOneReview("COMMENTED"); strings.Contains(thread.Comments[0].Body+r.pr.Comments()[0].Body, secret) {
		t.Error("the secret was quoted")
	}

	r.pr.Push("Use the environment", fakegithub.Files{"auth.go": "var token = os.Getenv(\"TOKEN\")\n"})
	r.inCI(fakegithub.CanResolve, "GRIPPY_MODEL=none").Exits(0)
	threads, comments := r.pr.Threads(), r.pr.Comments()
	if len(threads) != 1 || !threads[0].Resolved || len(threads[0].Comments) != 2 || len(comments) != 1 {
		t.Fatalf("the threads are %+v, the comments %+v", threads, comments)
	}
	wantText(t, threads[0].Comments[0].Body, "RESOLVED")
	wantText(t, comments[0].Body, "PASS (checks only)", "score 100 (+", "round 2")
}

func TestAnUnattendedReviewPostsOnlyWhatIsSevereEnough(t *testing.T) {
	r, m := newReviewer(t), fakemodel.Start(t)
	m.Answer(func(request fakemodel.Request) fakemodel.Reply {
		if !request.Wants("findings") {
			return fakemodel.Fail(400, "only the first pass is scripted")
		}
		return fakemodel.JSON(map[string]any{"findings": []map[string]any{
			{"line": 3, "quote": "defer resp.Close()", "title": "resp may be nil", "body": "Ask @octo.", "category": "correctness", "severity": "high", "suggestion": ""},
			{"line": 1, "quote": "func retry() {", "title": "No way to cancel", "body": "Take a context.", "category": "correctness", "severity": "low", "suggestion": ""},
		}})
	})
	r.inCI(fakegithub.CanReview, append(m.Env(), "GRIPPY_EFFORT=quick")...).Exits(0).Prints("No way to cancel")
	_, thread := r.sentOneReview("COMMENTED")
	wantText(t, thread.Comments[0].Body, "**HIGH**", "resp may be nil", "Ask `@octo`.", "found by `coder:7b`")
}

func TestOnAForkTheReviewGoesToTheRunsPageAndNeverPassesUnreadCode(t *testing.T) {
	r, page := newReviewer(t), filepath.Join(t.TempDir(), "summary")
	r.inCI(fakegithub.CanRead, "GITHUB_STEP_SUMMARY="+page).Exits(0).Says("this token cannot write")
	if text, _ := os.ReadFile(page); !strings.Contains(string(text), "INCOMPLETE") {
		t.Errorf("the step summary is %q", text)
	}
}

func TestAWrongConfigurationIsOneCommentUntilItIsMended(t *testing.T) {
	r := newReviewer(t)
	r.inCI(fakegithub.CanReview, "GRIPPY_PROVIDER=sk-pasted-by-mistake").Exits(1)
	r.inCI(fakegithub.CanReview, "GRIPPY_EFFORT=sk-pasted-by-mistake").Exits(1)
	comments := r.pr.Comments()
	if len(comments) != 1 || strings.Contains(comments[0].Body, "pasted") {
		t.Fatalf("the comments are %+v", comments)
	}
	wantText(t, comments[0].Body, "CONFIG ERROR", "quick, normal, deep")

	r.inCI(fakegithub.CanReview, "GRIPPY_MODEL=none").Exits(0)
	if comments := r.pr.Comments(); len(comments) != 1 || strings.Contains(comments[0].Body, "CONFIG ERROR") {
		t.Errorf("the comments are %+v", comments)
	}
}
