package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

// another opens one more pull request beside a proposal.
func (p proposal) another(author, title string) *fakegithub.PullRequest {
	return p.Repo.Propose(fakegithub.Proposal{Author: author, Title: title, Files: fakegithub.Files{"new.txt": title + "\n"}})
}

const inboxRows = `.[] | "\(.group) \(.title): \(.why) \(.checks) \(.open_findings)"`

func TestTheInboxGroupsPullRequestsByWhoseTurnItIs(t *testing.T) {
	p := newProposal(t)
	p.RequestReview("reviewer")
	p.SetCheck(fakegithub.Check{Name: "test", State: "PENDING"})
	p.another("author", "None of our business")
	p.another("reviewer", "Merged").Close()
	p.another("author", "Reviewed").Review("reviewer", "APPROVED", "")

	rewritten := p.another("author", "Rewritten")
	rewritten.Review("reviewer", "COMMENTED", "Hm")
	p.reviewer.Run("inbox") // after which GitHub re-points that review
	rewritten.ForcePush("Again", fakegithub.Files{"new.txt": "again\n"})

	answered := p.another("author", "Answered")
	answered.Reply("author", answered.StartThread("reviewer", fakegithub.Place{Path: "new.txt", Line: 1}, "Why?"), "Because")
	answered.DraftInBrowser("reviewer", fakegithub.Place{Path: "new.txt", Line: 1}, "still typing")
	p.reviewer.Add("new.txt", 1, "not sent yet", p.another("author", "Begun").String())
	p.another("reviewer", "Red").SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	rerun := p.another("reviewer", "Green again")
	rerun.SetCheck(fakegithub.Check{Name: "test", State: "CANCELLED"})
	rerun.SetCheck(fakegithub.Check{Name: "test", State: "SUCCESS", Run: 1})
	p.another("reviewer", "Objected").Review("other", "CHANGES_REQUESTED", "No")
	p.another("reviewer", "Approved").Review("other", "APPROVED", "")

	before := len(p.github.Requests())
	want := `review_requested Retry failed payments: null pending null
updated Answered: answered null null
updated Rewritten: pushed null null
unsent Begun: null null 1
needs_work Objected: changes requested null null
needs_work Red: checks failing failed null
waiting Approved: approved null null
waiting Green again: null passed null
waiting Reviewed: null null null
`
	if got := p.reviewer.Run("inbox", "--jq", inboxRows).Stdout; got != want || len(p.github.Requests()) != before+1 {
		t.Errorf("after %d requests the inbox is\n%swant\n%s", len(p.github.Requests())-before, got, want)
	}
	p.github.Offline()
	p.reviewer.Try("inbox", "--json").Exits(1).Says("cannot reach")
}

func TestTheInboxOpensOutsideARepositoryAndReturnsAfterAReview(t *testing.T) {
	p := newProposal(t)
	p.RequestReview("reviewer")
	p.another("author", "Second \x1b[2J one").RequestReview("reviewer")

	screen := p.reviewer.Open().Sees("Review requested", "▸ acme/shop#2", "Second ␛[2J one", "+1 −1")
	screen.Press("j", "enter").Sees("retry forever", "pending 0").Press("C").Type("a thought").Press("ctrl+s").Sees("pending 1")
	screen.Press("q").Sees("▸ acme/shop#1", "1 pending", "1 open")
	screen.Resize(40, 8).Sees("╰"+strings.Repeat("─", 38)+"╯", "▸ shop#1  Retry failed", "1 pending").Quit()

	p.github.Offline()
	p.reviewer.Open("inbox").Sees("Retry failed payments", "cannot reach", "fetched less than a minute ago").
		Press("j", "enter").Sees("retry forever", "a thought").Press("q").Sees("Review requested").Quit()
}

func TestPrefetchMakesEverythingThatWaitsReadyForAFlight(t *testing.T) {
	p := newProposal(t)
	p.RequestReview("reviewer")
	p.another("reviewer", "Waiting on others")
	broken := p.another("author", "Unreadable")
	broken.RequestReview("reviewer")
	p.github.Intercept(func(r fakegithub.Request) (fault fakegithub.Fault) {
		if fmt.Sprint(r.Variables["number"]) == fmt.Sprint(broken.Number) {
			fault.Failure = fakegithub.BadGateway
		}
		return fault
	})
	m := findsTheEndlessRetry(t)
	u := p.reviewer.With(m.Env()...).With("GRIPPY_EFFORT=quick")
	u.Try("inbox", "--prefetch", "--jq", inboxRows).Exits(1).
		Says("[2/2] syncing acme/shop#1", "[1/1] reviewing acme/shop#1", "acme/shop#3", "502", "offline: 1. Read in full by the model: 1").
		Prints("Retry failed payments: null null 1", "Waiting on others: null null null")

	p.github.Offline()
	calls := len(m.Requests())
	if got := u.Run("review", p.String()).Stdout; !strings.Contains(got, "Retries never end") || len(m.Requests()) != calls || len(p.github.Writes()) > 0 {
		t.Errorf("offline, after %d more model calls:\n%s", len(m.Requests())-calls, got)
	}
}
