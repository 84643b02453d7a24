package contract

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/faultproxy"
	"github.com/gh-grippy/gh-grippy/model"
)

// A review is a user's, on a machine that reaches a stage through a proxy.
type review struct {
	*app.Session
	t            *testing.T
	stage        stage
	proxy        *faultproxy.Proxy
	token, store string
}

// said is every text of the review that newReview queues.
var said = []string{"On a line.", "On a range.", "charge(twice)", "On the old side.", "On the file.", "Yes, it is.", "Nearly there.", "In general."}

// newReview has one of each kind of write queued, and an approval chosen.
func newReview(t *testing.T, open adapter) *review {
	t.Helper()
	ctx := t.Context()
	s := open(t, map[string]string{"pay.go": "one()\ntwo()\nthree()\nfour()\n"}, map[string]string{"pay.go": "one()\nTWO()\nTHREE()\nfour()\nfive()\n"})
	proxy := faultproxy.New(t, s.Network, s.Address)
	r := &review{t: t, stage: s, proxy: proxy, token: s.Author, store: t.TempDir()}
	r.restart()
	r.add(record.Place{Line: 1}, record.Remark{Wording: model.Wording{Body: "Is this right?"}})
	_, err := r.submit(ctx)
	r.must(err)

	r.token = s.Reviewer
	r.store = t.TempDir()
	r.restart()
	state, err := r.Record.State(ctx)
	r.must(err)
	question := state.Findings[0].ID
	r.add(record.Place{Line: 5}, record.Remark{Wording: model.Wording{Body: "On a line.\n/approve"}, Severity: model.Low})
	r.add(record.Place{StartLine: 2, Line: 3}, record.Remark{Wording: model.Wording{Body: "On a range.", Suggestion: new("charge(twice)")}})
	r.add(record.Place{Line: 3, Side: model.Left}, record.Remark{Wording: model.Wording{Body: "On the old side."}})
	r.add(record.Place{}, record.Remark{Wording: model.Wording{Body: "On the file."}})
	_, replied := r.Record.Reply(ctx, question, "Yes, it is.")
	_, resolved := r.Record.SetResolved(ctx, question, true)
	_, _, commented := r.Record.Comment(ctx, "In general.")
	r.must(errors.Join(replied, resolved, commented, r.Outbox.SetBody(ctx, "Nearly there.", ""), r.Outbox.Choose(ctx, model.EventApprove)))
	proxy.Intercept(nil)
	return r
}

func (r *review) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *review) clientFor(token string) *forge.Client {
	repo := r.stage.Ref.Repository
	client, err := forge.Open(repo.Host, forge.Options{Kind: repo.Kind, PlainHTTP: repo.PlainHTTP, Token: token, Socket: r.proxy.Socket})
	r.must(err)
	return client
}

// restart opens the pull request in a new program, with the same store.
func (r *review) restart() {
	r.t.Helper()
	r.proxy.Intercept(nil)
	repo := r.stage.Ref.Repository
	settings := config.Defaults()
	settings.WriteInterval = 0
	if repo.Kind != model.GitHub {
		settings.Hosts = []config.Host{{URL: repo.SiteURL(), Kind: repo.Kind}}
	}
	a := app.New(r.t.Context(), app.Options{Settings: settings, Dir: r.t.TempDir(), DataDir: r.store})
	r.t.Cleanup(a.Close)
	a.Hosts.SetClient(repo.Host, r.clientFor(r.token))
	session, err := a.Open(r.t.Context(), app.Request{Target: r.stage.Ref.URL()}, app.Synced)
	r.must(err)
	r.t.Cleanup(session.Close)
	r.Session = session
}

func (r *review) add(at record.Place, remark record.Remark) {
	r.t.Helper()
	at.Path = "pay.go"
	_, _, err := r.Record.Add(r.t.Context(), at, remark)
	r.must(err)
}

func (r *review) submit(ctx context.Context) (submission.Result, error) {
	return r.Outbox.Submit(ctx, submission.SubmitOptions{}, nil)
}

func (r *review) readAs(token string) model.PullRequest {
	r.t.Helper()
	pr, err := r.clientFor(token).PullRequest(r.t.Context(), r.stage.Ref)
	r.must(err)
	return pr
}

func commentsOf(pr model.PullRequest) []model.Comment {
	comments := slices.Clone(pr.Comments)
	for _, review := range pr.Reviews {
		review.Pending = review.State == "PENDING"
		comments = append(comments, review.Comment)
	}
	for _, thread := range pr.Threads {
		comments = append(comments, thread.Comments...)
	}
	return comments
}

func verdictOf(pr model.PullRequest) (state string) {
	for _, review := range pr.Reviews {
		if review.Mine && review.State != "COMMENTED" {
			state = review.State
		}
	}
	return state
}

// checkArrivedOnce wants everything on the host once, no draft there, nothing
// pending here, and nothing more from another submit.
func (r *review) checkArrivedOnce() {
	r.t.Helper()
	r.proxy.Intercept(nil)
	pr := r.readAs(r.stage.Reviewer)
	counts := map[string]int{}
	for _, c := range commentsOf(pr) {
		if c.Pending {
			r.t.Errorf("a draft is left: %q", post.Visible(c.Body))
		}
		switch parsed := post.Parse(c.Body); {
		case !c.Mine:
			continue
		case parsed.Summary:
			counts["the summary"]++
			continue
		case parsed.Submission != "":
			counts["the review"]++
		}
		for _, text := range said {
			counts[text] += strings.Count(c.Body, text)
		}
	}
	for _, text := range append([]string{"the summary", "the review"}, said...) {
		if counts[text] != 1 {
			r.t.Errorf("%q is there %d times", text, counts[text])
		}
	}
	r.checkPlaces(pr)
	if verdict := verdictOf(pr); verdict != "APPROVED" {
		r.t.Errorf("the verdict is %q", verdict)
	}
	state, err := r.Record.State(r.t.Context())
	r.must(err)
	_, err = r.submit(r.t.Context())
	r.must(err)
	if wrote := slices.ContainsFunc(r.proxy.Requests(), faultproxy.Request.Writes); wrote || state.Pending() > 0 {
		r.t.Errorf("%d were still pending, and another submit wrote: %v", state.Pending(), wrote)
	}
}

func (r *review) checkPlaces(pr model.PullRequest) {
	r.t.Helper()
	want := []string{"LEFT 0-3 open, 1", "RIGHT 0-0 open, 1", "RIGHT 0-1 resolved, 2", "RIGHT 0-5 open, 1", "RIGHT 2-3 open, 1"}
	if pr.Traits.NoResolving {
		want[2] = "RIGHT 0-1 open, 2"
	}
	if pr.Traits.NoRanges {
		want[4] = "RIGHT 0-3 open, 1"
	}
	if pr.Traits.NoFileComments {
		want = slices.Delete(want, 1, 2)
	}
	var got []string
	for _, t := range pr.Threads {
		got = append(got, fmt.Sprintf("%s %d-%d %s, %d", t.Side, t.StartLine, t.Line, map[bool]string{true: "resolved", false: "open"}[t.Resolved], len(t.Comments)))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		r.t.Errorf("the threads are %q, want %q", got, want)
	}
}
