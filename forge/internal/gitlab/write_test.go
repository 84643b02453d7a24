package gitlab

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestEveryKindOfPlaceIsPublishedAndReadBack(t *testing.T) {
	f := newFixture(t)
	f.MergeRequest = f.Project.Open("Rename", fakegitlab.Files{file: barerepo.Deleted, "new.txt": strings.Replace(before, "two\n", "2\n2.5\n", 1)})
	removed := host.DiffLine{Old: 2, New: 2, Changed: true}
	added := host.DiffLine{Old: 3, New: 2, Changed: true}
	unchanged := host.DiffLine{Old: 3, New: 4}
	threads := []host.NewThread{
		{Side: model.Right, Line: 2, First: added, Last: added},
		{Side: model.Left, Line: 2, First: removed, Last: removed},
		{Side: model.Right, Line: 4, First: unchanged, Last: unchanged},
		{Side: model.Right, StartLine: 2, Line: 4, First: added, Last: unchanged},
		{Side: model.Left, StartLine: 1, Line: 2, First: host.DiffLine{Old: 1, New: 1}, Last: removed},
		{Side: model.Right},
	}
	var want, got []string
	for _, thread := range threads {
		thread.Body = "A comment"
		thread.Path = "new.txt"
		thread.OldPath = file
		thread.Commit = f.Head()
		f.send(host.Write{Op: host.AddThread, Threads: []host.NewThread{thread}})
		want = append(want, fmt.Sprint(thread.Path, thread.Side, thread.StartLine, thread.Line))
	}
	if pr := f.read(); pr.Reviews[0].State != "PENDING" || !pr.Threads[0].Comments[0].Pending {
		t.Errorf("the drafts read as %+v", pr.Reviews)
	}
	f.send(host.Write{Op: host.SubmitReview})
	pr := f.read()
	for _, thread := range pr.Threads {
		got = append(got, fmt.Sprint(thread.Path, thread.Side, thread.StartLine, thread.Line))
	}
	same(t, got, want)
	same(t, pr.Threads[1].DiffHunk, "@@ -1 +1 @@\n one\n-two")
}

func TestAReplyLeavesItsThreadResolved(t *testing.T) {
	f := newFixture(t)
	f.Resolve("author", f.StartThread("other", fakegitlab.Place{Path: file, Line: 2}, "Why?"))
	thread := f.read().Threads[0].ID
	reply := []host.Write{{Op: host.AddReply, Thread: thread, Body: "Because"}, {Op: host.SubmitReview}}
	f.send(reply...)
	same(t, f.read().Threads[0].ResolvedBy, "author")

	// One who may not resolve it is still heard.
	f.as("guest", fakegitlab.Reporter).send(reply...)
	same(t, len(f.read().Threads[0].Comments), 3)
	f.send(host.Write{Op: host.SetResolved, Target: thread, On: true})
	same(t, f.read().Threads[0].ResolvedBy, "reviewer")
}

func TestNoWriteRunsAQuickAction(t *testing.T) {
	f := newFixture(t)
	const body = "/approve\n```\n\r/merge\n```\r\n/close"
	f.StartThread("other", fakegitlab.Place{Path: file, Line: 2}, "Why?")
	f.send(
		host.Write{Op: host.AddComment, Body: body},
		host.Write{Op: host.AddThread, Threads: []host.NewThread{{Body: body, Path: file, Commit: f.Head()}}},
		host.Write{Op: host.AddReply, Thread: f.read().Threads[0].ID, Body: body},
		host.Write{Op: host.SubmitReview})
	f.send(host.Write{Op: host.EditComment, Target: f.read().Comments[0].ID, Body: body})
	same(t, len(f.QuickActions()), 0)
	same(t, f.read().Comments[0].Body, " /approve\n```\n /merge\n```\n /close")
}

func TestAWriteIsSentOnce(t *testing.T) {
	f := newFixture(t)
	for _, failure := range []fakegitlab.Failure{fakegitlab.ServerError, fakegitlab.BadGateway, fakegitlab.Drop} {
		f.server.Intercept(func(fakegitlab.Request) fakegitlab.Fault { return fakegitlab.Fault{Failure: failure, Applied: true} })
		wantError(t, f.try(host.Write{Op: host.AddComment, Body: "Once"}), host.ErrOutcomeUnknown, "")
	}
	same(t, len(f.Discussions()), 3)

	f.server.Intercept(nil)
	f.server.Configure(func(r *fakegitlab.Rules) { r.NotesPerMinute = 3 })
	limit, _ := errors.AsType[*host.RateLimitError](f.try(host.Write{Op: host.AddComment, Body: "Again"}))
	same(t, limit, &host.RateLimitError{Wait: time.Minute, Kind: model.GitLab})
}

func TestARefusedApprovalIsNotTakenForABadToken(t *testing.T) {
	f := newFixture(t)
	approve := host.Write{Op: host.SetVerdict, Event: model.EventApprove, Commit: f.Head()}
	wantError(t, f.as("author", fakegitlab.Developer).try(approve), host.ErrForbidden, "does not let you approve")
	same(t, len(f.read().Reviews), 0)

	f.Push("More", fakegitlab.Files{"b.txt": "b\n"})
	wantError(t, f.try(approve), host.ErrRefused, "SHA does not match")
	approve.Commit = f.Head()
	f.send(approve, approve)
	review := f.read().Reviews[0]
	same(t, []any{review.State, review.Mine, review.Commit}, []any{approved, true, f.Head()})

	withdraw := host.Write{Op: host.SetVerdict, Event: model.EventComment}
	f.send(withdraw, withdraw)
	same(t, len(f.Approvers()), 0)
}

func TestARequestForChangesIsConfirmed(t *testing.T) {
	f := newFixture(t)
	objection := host.Write{Op: host.SetVerdict, Event: model.EventRequestChanges}
	wantError(t, f.try(objection), host.ErrRefused, "only from an assigned reviewer")
	f.RequestReview("reviewer")
	f.server.Configure(func(r *fakegitlab.Rules) { r.Free = true })
	wantError(t, f.try(objection), host.ErrRefused, "paid tier")
	f.server.Configure(func(r *fakegitlab.Rules) { r.Free = false })
	f.send(objection)
	same(t, f.read().Reviews[0].State, changesRequested)
}

func TestAnAuthorAsksAReviewerAgainOrAnew(t *testing.T) {
	f := newFixture(t).as("author", fakegitlab.Developer)
	f.RequestChanges("assigned")
	f.StartThread("passer-by", fakegitlab.Place{Path: file, Line: 2}, "Why?")
	for _, review := range f.read().Reviews {
		f.send(host.Write{Op: host.RequestReview, Reviewer: review.ReviewerID})
	}
	same(t, f.read().Requested, []string{"assigned", "passer-by"})
}

func TestAReactionIsPutOnOnceAndTakenOff(t *testing.T) {
	f := newFixture(t)
	f.Comment("other", "Hello")
	f.Award("other", f.Discussions()[0].Notes[0].ID, "thumbsup")
	note := f.read().Comments[0].ID
	react := host.Write{Op: host.SetReaction, Target: note, Reaction: model.ReactThumbsUp, On: true}
	f.send(react, react)
	same(t, f.read().Reactions[note], []model.Reaction{{Kind: model.ReactThumbsUp, Mine: true}})
	react.On = false
	f.send(react, react)
	same(t, f.read().Reactions[note], []model.Reaction{{Kind: model.ReactThumbsUp}})
}

func TestWritesOutlastARename(t *testing.T) {
	f := newFixture(t)
	f.RequestReview("reviewer")
	id := f.read().ID
	f.Project.Rename("acme/store")
	f.send(host.Write{Op: host.AddComment, Body: "Hello"}, host.Write{Op: host.SetVerdict, Event: model.EventRequestChanges})
	same(t, f.read().ID, id)
}

func TestATokenThatOnlyReadsIsForbidden(t *testing.T) {
	f := newFixture(t).as("reader", fakegitlab.ReadAPI)
	f.read()
	wantError(t, f.try(host.Write{Op: host.AddComment, Body: "Hello"}), host.ErrForbidden, "higher privileges")
}
