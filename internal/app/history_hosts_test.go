package app_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/model"
)

// A host is one pull request on a fake, as a history acts on it and reads it.
type host struct {
	url, address, branch string
	sites                []config.Host
	signIn               forge.Options

	clone           func(options ...string) string
	push, forcePush func(message string, files map[string]string) string
	commitToBase    func(branch, message string, files map[string]string) string
	head            func() string
	merged          func() bool
	threads         func() []thread
	requests        func() int
	writes          func() int
	// intercept takes a hook that is given each request's index.
	intercept func(hook func(index int) fault)

	// gh and pr are set on GitHub, which has faults of its own.
	gh *fakegithub.Server
	pr *fakegithub.PullRequest
}

// A thread is published comments. A review's body and a summary are threads of one.
type thread struct {
	comments []string
	resolved bool
	// The author can answer only those that have these.
	reply   func(body string)
	resolve func()
}

func (t thread) isSummary() bool { return post.Parse(t.comments[0]).Summary }

// A fault has a failure by the name that every fake knows it by.
type fault struct {
	failure string
	applied bool
	then    func()
}

const (
	drop       = string(fakeazure.Drop)
	hang       = string(fakeazure.Hang)
	badGateway = string(fakeazure.BadGateway)
	rateLimit  = string(fakeazure.RateLimit)
)

func onGitHub(t *testing.T, seed int, base, head map[string]string) host {
	gh := fakegithub.New(t)
	gh.Configure(func(r *fakegithub.Rules) {
		r.Window = 0
		r.Replicated = true
		r.BadThreadsVanish = seed%2 == 0
	})
	pr := gh.Repository("acme/shop", base).Open("Retry", head)
	return host{
		url: gh.Host + "/" + pr.String(), address: gh.Host, branch: pr.Branch, gh: gh, pr: pr,
		signIn: forge.Options{Token: gh.Token("reviewer", fakegithub.CanResolve), Socket: gh.Socket},
		clone:  pr.Repo.Clone, head: pr.Head,
		push:      func(message string, files map[string]string) string { return pr.Push(message, files) },
		forcePush: func(message string, files map[string]string) string { return pr.ForcePush(message, files) },
		commitToBase: func(branch, message string, files map[string]string) string {
			return pr.Repo.Commit(branch, message, files)
		},
		merged:   func() bool { return pr.Merging().Method != "" },
		threads:  func() []thread { return gitHubThreads(pr) },
		requests: func() int { return len(gh.Requests()) },
		writes:   func() int { return len(gh.Writes()) },
		intercept: func(hook func(int) fault) {
			gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
				f := hook(r.Index)
				return fakegithub.Fault{Failure: fakegithub.Failure(f.failure), Applied: f.applied, Then: f.then}
			})
		},
	}
}

func gitHubThreads(pr *fakegithub.PullRequest) (threads []thread) {
	for _, t := range pr.Threads() {
		shown := thread{
			resolved: t.Resolved,
			reply:    func(body string) { pr.Reply("author", t.ID, body) },
			resolve:  func() { pr.Resolve("author", t.ID) },
		}
		for _, c := range t.Comments {
			if !c.Pending {
				shown.comments = append(shown.comments, c.Body)
			}
		}
		if len(shown.comments) > 0 {
			threads = append(threads, shown)
		}
	}
	for _, r := range pr.Reviews() {
		if r.State != "PENDING" {
			threads = append(threads, thread{comments: []string{r.Body}})
		}
	}
	for _, c := range pr.Comments() {
		threads = append(threads, thread{comments: []string{c.Body}})
	}
	return threads
}

func onAzure(t *testing.T, _ int, base, head map[string]string) host {
	azure := fakeazure.New(t)
	pr := azure.Repository("Web Shop", "cart", base).Open("author", "Retry", head)
	return host{
		url: pr.URL(), address: azure.Host, branch: pr.Branch, sites: []config.Host{{URL: azure.URL, Kind: model.Azure}},
		signIn: forge.Options{Kind: model.Azure, PlainHTTP: true, Token: azure.Token("reviewer", fakeazure.CanContribute)},
		clone:  pr.Repository.Clone, head: pr.Head, push: pr.Push, forcePush: pr.ForcePush, commitToBase: pr.Repository.Commit,
		merged:   func() bool { return pr.Details().Status == "completed" },
		threads:  func() []thread { return azureThreads(pr) },
		requests: func() int { return len(azure.Requests()) },
		writes:   func() int { return len(azure.Writes()) },
		intercept: func(hook func(int) fault) {
			azure.Intercept(func(r fakeazure.Request) fakeazure.Fault {
				f := hook(r.Index)
				return fakeazure.Fault{Failure: fakeazure.Failure(f.failure), Applied: f.applied, Then: f.then}
			})
		},
	}
}

func azureThreads(pr *fakeazure.PullRequest) (threads []thread) {
	for _, t := range pr.Threads() {
		var shown thread
		for _, c := range t.Comments {
			shown.comments = append(shown.comments, c.Body)
		}
		if t.Place.Path != "" {
			shown.resolved = t.Status != "active"
			shown.reply = func(body string) { pr.Reply("author", t.ID, body) }
			shown.resolve = func() { pr.SetStatus(t.ID, "fixed") }
		}
		threads = append(threads, shown)
	}
	return threads
}

func onGitLab(t *testing.T, _ int, base, head map[string]string) host {
	gitlab := fakegitlab.New(t)
	mr := gitlab.Project("acme/tools/shop", base).Open("Retry", head)
	return host{
		url: mr.URL(), address: gitlab.Host, branch: mr.Branch, sites: []config.Host{{URL: gitlab.URL, Kind: model.GitLab}},
		signIn: forge.Options{Kind: model.GitLab, PlainHTTP: true, Token: gitlab.Token("reviewer", fakegitlab.Developer)},
		clone:  mr.Project.Clone, head: mr.Head, push: mr.Push, forcePush: mr.ForcePush, commitToBase: mr.Project.Commit,
		merged:   func() bool { return strings.EqualFold(mr.State(), "merged") },
		threads:  func() []thread { return gitLabThreads(mr) },
		requests: func() int { return len(gitlab.Requests()) },
		writes:   func() int { return len(gitlab.Writes()) },
		intercept: func(hook func(int) fault) {
			gitlab.Intercept(func(r fakegitlab.Request) fakegitlab.Fault {
				f := hook(r.Index)
				return fakegitlab.Fault{Failure: fakegitlab.Failure(f.failure), Applied: f.applied, Then: f.then}
			})
		},
	}
}

func gitLabThreads(mr *fakegitlab.MergeRequest) (threads []thread) {
	for _, d := range mr.Discussions() {
		shown := thread{resolved: d.ResolvedBy != ""}
		for _, n := range d.Notes {
			shown.comments = append(shown.comments, n.Body)
		}
		if d.Position != nil {
			shown.reply = func(body string) { mr.Reply("author", d.ID, body) }
			shown.resolve = func() { mr.Resolve("author", d.ID) }
		}
		threads = append(threads, shown)
	}
	return threads
}

// onShow is all that readers find, but for the summary, which repeats titles.
func (h host) onShow() string {
	var all []string
	for _, t := range h.threads() {
		if !t.isSummary() {
			all = append(all, t.comments...)
		}
	}
	return strings.Join(all, "\n")
}
