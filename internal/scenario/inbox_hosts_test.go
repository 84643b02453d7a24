package scenario

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
)

// onGitLab signs a user in to a fake GitLab, as its only other host.
func onGitLab(u user, s *fakegitlab.Server, login string) user {
	u.Configure("hosts: [{url: " + s.URL + ", kind: gitlab, token_env: WORK_TOKEN}]\n")
	return u.With("WORK_TOKEN=" + s.Token(login, fakegitlab.Developer))
}

func askedOnGitLab(t *testing.T) (*fakegitlab.Server, *fakegitlab.MergeRequest) {
	s := fakegitlab.New(t)
	mr := s.Project("acme/tools/shop", fakegitlab.Files{"a.txt": "a\n"}).Open("Waiting on GitLab", fakegitlab.Files{"a.txt": "b\n"})
	mr.RequestReview("reviewer")
	return s, mr
}

func TestOneInboxHasEveryHostAndOneThatIsDownHidesNoOther(t *testing.T) {
	p := newProposal(t)
	p.RequestReview("reviewer")
	gitlab, mr := askedOnGitLab(t)
	u := onGitLab(p.reviewer, gitlab, "reviewer")
	urls := func(listed outcome) (urls []string) {
		for _, entry := range decode[[]report.InboxEntry](listed) {
			urls = append(urls, entry.URL)
		}
		return urls
	}
	both := []string{mr.URL(), p.URL()}

	gitlab.Offline()
	if got := urls(u.Try("inbox", "--json").Exits(1).Says("nothing of " + gitlab.Host + " is listed")); !slices.Equal(got, both[1:]) {
		t.Errorf("with GitLab down: %v", got)
	}
	gitlab.Online()
	u.Run("inbox").Prints(gitlab.Host+"/acme/tools/shop#1", p.String())
	p.github.Offline()
	if got := urls(u.Try("inbox", "--json").Exits(1).Says("the list of github.com is from")); !slices.Equal(got, both) {
		t.Errorf("with GitHub down: %v", got)
	}
	p.github.Online()

	p.another("reviewer", "New on GitHub")
	gitlab.Intercept(func(fakegitlab.Request) fakegitlab.Fault { return fakegitlab.Fault{Failure: fakegitlab.Hang} })
	u.Open("inbox").Sees("New on GitHub").Sees("Waiting on GitLab").Sees("refreshing")
}

func TestSomeoneWhoUsesOneHostHearsNothingOfAnother(t *testing.T) {
	p := newProposal(t)
	gitlab, _ := askedOnGitLab(t)
	u := onGitLab(newUser(t), gitlab, "reviewer")
	if listed := u.Run("inbox").Prints("Waiting on GitLab"); listed.Stderr != "" {
		t.Errorf("it said: %s", listed.Stderr)
	}
	u.With("WORK_TOKEN=expired").Try("watch").Exits(4).Says("set WORK_TOKEN to a valid token")

	before := len(gitlab.Requests())
	p.reviewer.With("GITLAB_HOST="+gitlab.URL, "GITLAB_TOKEN="+gitlab.Token("reviewer", fakegitlab.Developer)).Run("inbox")
	if len(p.github.Requests()) != 1 || len(gitlab.Requests()) != before {
		t.Errorf("GitHub was asked %v, and GitLab %v", p.github.Requests(), gitlab.Requests()[before:])
	}
}

func TestWatchTellsOfOneHostWhileAnotherIsSilent(t *testing.T) {
	p := newProposal(t)
	p.github.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Failure: fakegithub.Hang} })
	gitlab, mr := askedOnGitLab(t)
	u := onGitLab(p.reviewer, gitlab, "author").With("GRIPPY_WATCH_NOTIFY=pushed")
	screen := u.Open("watch", "--interval", "1s").Sees("Watching your pull requests on " + gitlab.Host)
	mr.RequestChanges("reviewer")
	screen.Sees("changes_requested  " + gitlab.Host + "/acme/tools/shop#1")
}
