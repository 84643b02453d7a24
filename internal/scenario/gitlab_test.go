package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
)

// A mergeRequest is the shop's, with a reviewer who is signed in and has a model.
type mergeRequest struct {
	*fakegitlab.MergeRequest
	user
	gitlab *fakegitlab.Server
	code   string
}

func newMergeRequest(t *testing.T) *mergeRequest {
	t.Parallel()
	s := fakegitlab.NewUnder(t, "/gitlab")
	mr := s.Project("acme/tools/shop", fakegitlab.Files{"README": "shop\n"}).Open("Shop", fakegitlab.Files{"shop.go": shopCode})
	return &mergeRequest{mr, onGitLab(newUser(t), s, "reviewer").With(shopModel(t).Env()...), s, shopCode}
}

func (m *mergeRequest) edited(pairs ...string) fakegitlab.Files {
	m.code = strings.NewReplacer(pairs...).Replace(m.code)
	return fakegitlab.Files{"shop.go": m.code}
}

// statuses runs a review, and requires the round and each finding's status.
func (m *mergeRequest) statuses(round int, want map[string]string) findings {
	m.t.Helper()
	run := decode[reviewRun](m.Run("review", m.URL(), "--json"))
	got := map[string]string{}
	for _, f := range run.Findings {
		got[f.Title] = f.Status
	}
	if run.Round != round || !maps.Equal(got, want) {
		m.t.Fatalf("got round %d with %v, want round %d with %v", run.Round, got, round, want)
	}
	return run.Findings
}

func (m *mergeRequest) thread(text string) fakegitlab.Discussion {
	m.t.Helper()
	threads := slices.DeleteFunc(m.Discussions(), func(d fakegitlab.Discussion) bool {
		return d.Position == nil || !strings.Contains(d.Notes[0].Body, text)
	})
	if len(threads) != 1 {
		m.t.Fatalf("%d threads say %q, want one", len(threads), text)
	}
	return threads[0]
}

func TestFiveRoundsOnGitLab(t *testing.T) {
	m := newMergeRequest(t)
	m.RequestReview("reviewer")
	want := map[string]string{"Nil response": "new", "SQL injection": "new", "Division by zero": "new", "Blocks the caller": "new", "Needless formatting": "new"}
	found := m.statuses(1, want)
	accept := []string{"accept"}
	for _, f := range found {
		accept = append(accept, f.ID)
		want[f.Title] = "persists"
	}
	m.Run(accept...)
	m.Run("submit", m.URL(), "--yes", "--request-changes")
	if state := m.ReviewState("reviewer"); state != "requested_changes" {
		t.Errorf("the reviewer's state is %s", state)
	}

	// An unrelated push moves every thread. From here on the reviewer is in a clone.
	m.Push("Describe", m.edited("package shop\n", "// Package shop sells.\npackage shop\n\nconst retryDelay = 5\n"))
	m.user = m.In(m.Project.Clone())
	m.statuses(2, want)
	m.Run("submit", "1", "--yes")
	wantText(t, m.thread("SQL injection").Notes[0].Body, "PERSISTS (round 2)")

	// A fix, a deletion, an objection, and an edit that GitLab resolves by itself.
	m.Project.Configure(func(s *fakegitlab.Settings) { s.ResolveOutdated = true })
	m.Push("Address the review", m.edited("defer resp.Body.Close()", guardedClose, "\ttime.Sleep(retryDelay * 1000)\n", "", `" + name)`, `" + name) // safe`))
	m.Reply("author", m.thread("Division by zero").ID, "Callers never pass zero.")
	maps.Copy(want, map[string]string{"Nil response": "addressed", "Blocks the caller": "obsolete", "Division by zero": "disputed"})
	m.Run("reply", m.statuses(3, want).One(t, "Nil response").ID)
	m.Run("submit", "1", "--yes")

	m.ForcePush("Squash", m.edited("func Label(", "func Clean(path string) {\n\tos.Remove(path)\n}\n\nfunc Label("))
	m.Run("sync", "1").Says("History was rewritten")
	want["Unchecked removal"] = "new"
	m.Run("accept", m.statuses(4, want).One(t, "Unchecked removal").ID)
	m.Run("submit", "1", "--yes")

	// The last round is on a machine that knows nothing.
	m.Push("Document", fakegitlab.Files{"README": "A shop.\n"})
	m.user = m.In(m.Home).With("XDG_DATA_HOME=" + t.TempDir())
	want["Unchecked removal"] = "persists"
	m.statuses(5, want)
	m.Run("submit", m.URL(), "--yes", "--approve")

	var ending []string
	for _, title := range []string{"Nil response", "Division by zero", "Blocks the caller", "Unchecked removal"} {
		ending = append(ending, fmt.Sprint(len(m.thread(title).Notes), m.thread(title).ResolvedBy != ""))
	}
	if got := strings.Join(ending, ", "); got != "2 true, 2 false, 1 true, 1 false" {
		t.Errorf("notes and resolution by thread: %s", got)
	}
	summaries := slices.DeleteFunc(m.Discussions(), func(d fakegitlab.Discussion) bool { return !post.Parse(d.Notes[0].Body).Summary })
	if len(summaries) != 1 || len(post.Parse(summaries[0].Notes[0].Body).Rounds) != 5 {
		t.Errorf("the summaries are %+v", summaries)
	}
	if len(m.Drafts()) > 0 || !slices.Equal(m.Approvers(), []string{"reviewer"}) {
		t.Errorf("drafts: %v; approved by %v", m.Drafts(), m.Approvers())
	}

	m.Run("merge", m.URL(), "--squash", "--yes")
	m.gitlab.Offline()
	m.Run("list", m.URL()).Prints("SQL injection")
	if m.State() != "merged" {
		t.Errorf("it is %s", m.State())
	}
}
