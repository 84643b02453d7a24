package contract

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
	"github.com/gh-grippy/gh-grippy/internal/testkit/faultproxy"
	"github.com/gh-grippy/gh-grippy/model"
)

// An azure is the last pull request that it has opened.
type azure struct {
	*fakeazure.PullRequest
	server *fakeazure.Server
}

func (a *azure) open(t *testing.T, before, after map[string]string) stage {
	a.server = fakeazure.New(t)
	a.PullRequest = a.server.Repository("Web Shop", "cart", before).Open("author", "Pay", after)
	repo := model.Repository{Host: a.server.Host, Owner: a.Repository.Owner(), Name: "cart", Kind: model.Azure, PlainHTTP: true}
	return stage{
		Ref: model.PullRequestRef{Repository: repo, Number: a.Number}, Network: "tcp", Address: a.server.Host,
		Author: a.server.Token("author", fakeazure.CanContribute), Reviewer: a.server.Token("reviewer", fakeazure.CanContribute),
		Push: func(files map[string]string) { a.Push("Unread", files) },
	}
}

// saying lists the threads that have a text in any comment.
func (a *azure) saying(text string) []fakeazure.Thread {
	return slices.DeleteFunc(a.Threads(), func(thread fakeazure.Thread) bool {
		return !slices.ContainsFunc(thread.Comments, func(c fakeazure.Comment) bool { return strings.Contains(c.Body, text) })
	})
}

func TestAzure(t *testing.T) {
	keepsTheContract(t, func(t *testing.T, before, after map[string]string) stage { return new(azure).open(t, before, after) })
}

func TestOnAzureARefusedThreadGoesInTheBodyAndARefusedVoteIsReported(t *testing.T) {
	t.Parallel()
	var a azure
	r := newReview(t, a.open)
	a.Edit(func(d *fakeazure.Details) { d.Draft = true })
	a.server.Configure(func(rules *fakeazure.Rules) {
		rules.Refuse = func(_ string, line int, _ string) bool { return line == 3 }
	})
	result, err := r.submit(t.Context())
	r.must(err)
	if moved := a.saying("On the old side."); len(moved) != 1 || moved[0].Place.Path != "" {
		t.Errorf("the refused comment is in %+v", moved)
	}
	if len(result.Held) != 1 || !strings.Contains(result.Held[0].Text, "approval does not stand") {
		t.Errorf("the user is told %v", result.Held)
	}
}

func TestAnAzureThatStripsMarkersGetsNothingTwice(t *testing.T) {
	t.Parallel()
	var a azure
	r := newReview(t, a.open)
	a.server.Configure(func(rules *fakeazure.Rules) { rules.StripsHTMLComments = true })
	lost := false
	a.server.Intercept(func(request fakeazure.Request) fakeazure.Fault {
		if request.Writes && !lost {
			lost = true
			return fakeazure.Fault{Failure: fakeazure.Drop, Applied: true}
		}
		return fakeazure.Fault{}
	})
	for range 2 {
		if _, err := r.submit(t.Context()); err == nil || !strings.Contains(err.Error(), "hidden marker") {
			t.Errorf("the submit ended in %v", err)
		}
		if threads := a.Threads(); len(threads) != 3 {
			t.Fatalf("there are %d threads, want the author's two and the one whose answer was lost", len(threads))
		}
	}
	a.server.Configure(func(rules *fakeazure.Rules) { rules.StripsHTMLComments = false })
	_, err := r.submit(t.Context())
	r.must(err)
	r.checkArrivedOnce()
}

func TestAVoteThatMetAPushIsWithdrawnThoughTheUserInterrupts(t *testing.T) {
	t.Parallel()
	r := newReview(t, new(azure).open)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	pushed := false
	r.proxy.Intercept(func(request faultproxy.Request) faultproxy.Fault {
		if pushed {
			interrupt()
		} else if request.Writes() && strings.Contains(request.Body, `"vote"`) {
			pushed = true
			r.stage.Push(map[string]string{"unread.go": "steal()\n"})
		}
		return ""
	})
	_, err := r.submit(ctx)
	if verdict := verdictOf(r.readAs(r.token)); verdict != "" || !strings.Contains(fmt.Sprint(err), "withdrawn") {
		t.Errorf("the verdict is %q, and the user is told %v", verdict, err)
	}
}

// A branch policy can want a vote on the last iteration, though earlier ones stand.
func TestApprovingANewHeadOnAzureVotesAgain(t *testing.T) {
	t.Parallel()
	r := newReview(t, new(azure).open)
	_, err := r.submit(t.Context())
	r.must(err)
	r.stage.Push(map[string]string{"more.go": "more()\n"})
	r.restart()
	r.must(r.Outbox.Choose(t.Context(), model.EventApprove))
	result, err := r.submit(t.Context())
	r.must(err)
	votes := slices.DeleteFunc(r.proxy.Requests(), func(request faultproxy.Request) bool { return !strings.Contains(request.Body, `"vote"`) })
	if len(votes) != 1 || result.Event != model.EventApprove || len(result.Held) > 0 {
		t.Errorf("%d votes went, as %s, holding %v", len(votes), result.Event, result.Held)
	}
}
