package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/model"
)

// findsTheEndlessRetry is a model with one thing to say of a proposal.
func findsTheEndlessRetry(t *testing.T) *fakemodel.Server {
	m := fakemodel.Start(t)
	m.Answer(func(fakemodel.Request) fakemodel.Reply {
		return fakemodel.JSON(map[string]any{"findings": []map[string]any{{
			"line": 20, "quote": "retry forever", "title": "Retries never end", "body": "There is no limit.",
			"category": "correctness", "severity": "high", "suggestion": "",
		}}})
	})
	return m
}

func TestASyncedPullRequestIsReviewedOfflineAndSubmittedLater(t *testing.T) {
	p := newProposal(t)
	p.Repo.Commit("main", "Set rules", fakegithub.Files{".grippy.yml": "ignore: [notes.txt]\n", "AGENTS.md": "Payments must be idempotent.\n"})
	p.ForcePush("Retry", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever"}), "notes.txt": "ignored words\n"})
	m := findsTheEndlessRetry(t)
	u := p.reviewer.With(m.Env()...).With("GRIPPY_EFFORT=quick")
	u.Run("sync", p.String())
	p.github.Offline()

	u.Try("sync", p.String()).Exits(1).Says("cannot reach")
	u.Try("diff", "acme/shop#2").Exits(1).Says("cannot reach github.com", "not stored", "gh grippy sync acme/shop#2")
	u.Run("review", p.String()).Says("Offline", "ago").Prints("Retries never end")
	if prompt := m.Requests()[0].Prompt(); !strings.Contains(prompt, "must be idempotent") || strings.Contains(prompt, "ignored words") {
		t.Errorf("the base's rules were not applied:\n%s", prompt)
	}
	u.Run("accept", u.List(p.String()).One(t, "Retries never end").ID)
	u.Add("pay.txt", 2, "far from any hunk", p.String())
	u.Try("submit", p.String(), "--yes").Exits(1).Says("cannot reach")

	p.github.Online()
	u.Run("submit", p.String(), "--yes")
	if got := u.List(p.String()); len(p.Reviews()) != 1 || len(got) != 2 || !got[0].Posted || !got[1].Posted {
		t.Errorf("%d reviews and the findings %+v", len(p.Reviews()), got)
	}
}

func TestTheWorkbenchShowsAStoredPullRequestWhileGitHubHangs(t *testing.T) {
	p := newProposal(t)
	p.Describe("Tries **again** when the bank \x1b[2J is slow.")
	p.Comment("other", "Does this need a flag?")
	p.Review("other", "CHANGES_REQUESTED", "")
	p.StartThread("other", onPay(20), "forever is long")
	p.SetCheck(fakegithub.Check{Name: "lint", State: "SUCCESS"})
	p.SetCheck(fakegithub.Check{
		Name: "test", State: "FAILURE", Log: "--- FAIL: TestRetry\n##[error]exit code 1\ncleaning up\n",
		Annotations: []model.Annotation{{Path: "pay.txt", Line: 20, Level: "FAILURE", Message: "timed out"}},
	})
	p.reviewer.Run("sync", p.String())
	p.Push("Give up at last", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry three times"})})
	answer := make(chan struct{})
	p.github.Intercept(func(fakegithub.Request) fakegithub.Fault {
		<-answer
		return fakegithub.Fault{}
	})

	screen := p.reviewer.With("GRIPPY_MODEL=none").Open(p.String()).Sees("retry forever", "forever is long", "less than a minute ago")
	screen.Press("I").Sees("when the bank ␛[2J is slow", "topic-1 → main", "Checks 1 failed")
	screen.Press("tab").Sees("✗ test", "pay.txt:20", "timed out", "--- FAIL: TestRetry", "✓ lint")
	screen.Press("tab").Sees("[Commits 1]", "Retry failed payments")
	screen.Press("tab").Sees("Does this need a flag?", "other requested changes").Press("esc")

	close(answer)
	screen.Sees("The head moved", "retry forever").Press("L").Sees("retry three times").Quit()
}

func TestATokenThatMayNotReadChecksStillReviews(t *testing.T) {
	p := newProposal(t)
	p.SetCheck(fakegithub.Check{Name: "test", State: "SUCCESS"})
	bot := p.reviewer.With(p.github.EnvWithToken(p.github.Token(fakegithub.ActionsBot, fakegithub.CanRead))...)
	bot.Run("sync", p.String())
	bot.Open(p.String()).Sees("Retry failed payments").Press("I", "tab").Sees("could not be read", "not accessible").Press("esc").Quit()
}

func TestCommentingDoesNotWaitForTheChecks(t *testing.T) {
	p := newProposal(t)
	p.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	answer := make(chan struct{})
	p.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Name == "Checks" {
			<-answer
		}
		return fakegithub.Fault{}
	})
	screen := p.reviewer.With("GRIPPY_GITHUB_TIMEOUT=1h").Open(p.String()).Sees("pending 0")
	screen.Press("C").Type("a thought").Press("ctrl+s").Sees("pending 1").Press("I", "tab").Sees("have not been read")
	close(answer)
	screen.Sees("✗ test").Press("esc").Quit()
}
