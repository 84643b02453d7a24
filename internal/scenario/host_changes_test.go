package scenario

import (
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func (u user) gitIn(args ...string) {
	u.t.Helper()
	u.Finish(u.Program("git", args...)).Exits(0)
}

func TestUnsentWorkFollowsARenamedRepository(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	second := r.pr.Repo.Open("Second", fakegithub.Files{"b.go": "b()\n"})
	r.Add("b.go", 1, "Why b?", second.String())
	r.pr.Repo.Rename("zenith/store")
	r.pr.Push("Insert", fakegithub.Files{"retry.go": "a()\n" + retryCode})

	r.submit("--approve", "--yes").Exits(1).Says("only for a head that you have seen")
	r.submit("--comment", "--yes").Exits(0)
	r.sentOneReview("COMMENTED")
	r.Run("submit", "acme/shop#1", "--yes").Says("Nothing to send")
	r.gh.Offline()
	r.List("zenith/store#2").One(t, "Why b?")
	r.List("acme/shop#2").One(t, "Why b?")
}

func TestASecondRecordOfOnePullRequestIsPointedOut(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	// Another id for a while makes the second record, as an earlier release did.
	r.pr.Repo.Rename("zenith/store")
	id := r.pr.ID
	r.pr.ID = "PR_1"
	r.Run("sync", r.pr.String())
	r.pr.ID = id
	r.Run("sync", r.pr.String())
	r.submit("--yes").Says("`gh grippy submit https://github.com/acme/shop/pull/1` sends it")
	r.Run("submit", "github.com/acme/shop#1", "--yes")
	r.sentOneReview("COMMENTED")
}

func TestALocalReviewFollowsAChangeOfRemote(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path(""))
	u.gitIn("config", "remote.origin.url", "https://github.com/acme/shop.git")
	u.Add("pay/retry.go", 5, "Not needed.")
	u.gitIn("config", "remote.origin.url", "https://github.com/zenith/store.git")
	u.List().One(t, "Not needed.")
}

func TestABranchsPullRequestIsFoundByItsSettings(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	repo := r.pr.Repo
	for _, fork := range []string{"ann/shop", "bob/shop"} {
		repo.Propose(fakegithub.Proposal{Author: "author", Fork: fork, Branch: r.pr.Branch, Files: fakegithub.Files{"a.go": fork}})
	}
	repo.Propose(fakegithub.Proposal{Author: "author", Fork: "ann/shop", Branch: "main", Files: fakegithub.Files{"b.go": "b\n"}})
	repo.Commit("release", "Cut", fakegithub.Files{"c.go": "c\n"})
	repo.Propose(fakegithub.Proposal{Author: "author", Branch: "main", Base: "release"})
	u := r.In(repo.Clone())
	u.gitIn("remote", "add", "bob", "https://github.com/bob/shop.git")
	u.Run("sync", "1")
	for _, c := range []struct{ branch, remote, merge, want string }{
		{"by-ref", "origin", "refs/pull/3/head", "acme/shop#3"},
		{"topic-1", "git@github.com:ann/shop.git", "refs/heads/topic-1", "acme/shop#2"},
		{"ann/main", "https://github.com/ann/shop.git", "refs/heads/main", "acme/shop#4"},
		{"bobs", "bob", "refs/heads/topic-1", "acme/shop#3"},
		{"renamed", "origin", "refs/heads/topic-1", "acme/shop#1"},
		{"fresh", "origin", "refs/heads/main", ""},
	} {
		u.gitIn("checkout", "-q", "-b", c.branch)
		u.gitIn("config", "branch."+c.branch+".remote", c.remote)
		u.gitIn("config", "branch."+c.branch+".merge", c.merge)
		planned := u.Try("submit", "--dry-run", "--jq", ".pull_request")
		if c.want == "" {
			planned.Exits(1).Says("is not one")
		} else {
			planned.Exits(0).Prints(c.want)
		}
	}
}

func TestTheInboxSaysWhatSAMLHides(t *testing.T) {
	t.Parallel()
	const link = "https://github.com/orgs/acme/sso?authorization_request=A1"
	r := newReviewer(t)
	r.pr.Review("reviewer", "COMMENTED", "Hm")
	r.pr.RequestReview("reviewer")
	r.gh.Configure(func(rules *fakegithub.Rules) { rules.BehindSAML = "acme" })
	if said := r.Run("inbox").Stderr; said != "At least 1 pull request is hidden by SAML single sign-on. Authorise your token at "+link+"\n" {
		t.Errorf("it said %q", said)
	}
	r.Try("sync", r.pr.String()).Says(link)
	r.gh.Repository("open/tools", fakegithub.Files{"a": "a\n"}).Open("In sight", fakegithub.Files{"b": "b\n"}).RequestReview("reviewer")
	term := r.Open("inbox").Sees("In sight", "1 pull request is hidden", link)
	r.gh.Configure(func(rules *fakegithub.Rules) { rules.BehindSAML = "" })
	term.Press("r").Sees("Retry").Loses("hidden")
}

func TestARateLimitUnderHTTP200IsNotCalledOffline(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	before := len(r.gh.Requests())
	r.gh.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Failure: fakegithub.QuietLimit} })
	r.Run("diff", r.pr.String()).Says("Rate limited: this is acme/shop#1", "try again in")
	if asked := len(r.gh.Requests()) - before; asked != 1 {
		t.Errorf("%d requests under a rate limit", asked)
	}
	r.submit("--dry-run").Exits(0).Says("rate limit", "as of the last sync")
	r.Try("diff", "acme/shop#2").Exits(1).Says("once the limit has passed")
}

func TestASilentHostIsNotWaitedForWhenThePullRequestIsStored(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.gh.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Failure: fakegithub.Hang} })
	for _, command := range []string{"diff", "brief", "tour", "verbs"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			u := r.user
			u.t = t
			u.Try(command, r.pr.String()).Says("Offline: this is acme/shop#1", "no answer within 3s")
		})
	}
}

func TestASlowHostIsWaitedFor(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.pr.Push("Insert", fakegithub.Files{"retry.go": "newer()\n" + retryCode})
	r.gh.Intercept(func(request fakegithub.Request) fakegithub.Fault {
		if request.Name == "PullRequest" {
			time.Sleep(3500 * time.Millisecond)
		}
		return fakegithub.Fault{}
	})
	r.Run("diff", r.pr.String()).Prints("newer()")
}
