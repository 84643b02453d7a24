package contract

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/internal/testkit/faultproxy"
	"github.com/gh-grippy/gh-grippy/model"
)

// A gitLab is the fake behind a stage.
type gitLab struct {
	*fakegitlab.Server
	mr *fakegitlab.MergeRequest
}

func (g *gitLab) open(t *testing.T, before, after map[string]string) stage {
	g.Server = fakegitlab.New(t)
	g.mr = g.Project("acme/tools/shop", before).Open("Pay", after)
	repo := model.Repository{Host: g.Host, Owner: "acme/tools", Name: "shop", Kind: model.GitLab, PlainHTTP: true}
	return stage{
		Ref: model.PullRequestRef{Repository: repo, Number: g.mr.Number}, Network: "tcp", Address: g.Host,
		Author: g.Token("author", fakegitlab.Developer), Reviewer: g.Token("reviewer", fakegitlab.Developer),
		Push: func(files map[string]string) { g.mr.Push("More", files) },
	}
}

func TestGitLab(t *testing.T) {
	keepsTheContract(t, func(t *testing.T, before, after map[string]string) stage { return new(gitLab).open(t, before, after) })
}

func newGitLabReview(t *testing.T) (*review, *gitLab) {
	t.Parallel()
	g := &gitLab{}
	return newReview(t, g.open), g
}

// holding lists the reviewer's published notes that say a text, each as "thread" or "note".
func (g *gitLab) holding(text string) string {
	var places []string
	for _, d := range g.mr.Discussions() {
		for _, n := range d.Notes {
			if n.Author == "reviewer" && strings.Contains(n.Body, text) && !post.Parse(n.Body).Summary {
				places = append(places, map[bool]string{true: "note", false: "thread"}[d.Individual])
			}
		}
	}
	return strings.Join(places, " ")
}

func (g *gitLab) wants(t *testing.T, places map[string]string) {
	t.Helper()
	for text, want := range places {
		if got := g.holding(text); got != want {
			t.Errorf("%q is in %q, want %q", text, got, want)
		}
	}
	if left := g.mr.Drafts(); len(left) > 0 {
		t.Errorf("drafts are left: %+v", left)
	}
}

// failOnce has the first publish that comes to the comment on one line fail there.
func (g *gitLab) failOnce() {
	failed := false
	g.Configure(func(r *fakegitlab.Rules) {
		r.Poison = func(body string) bool {
			fails := !failed && strings.Contains(body, "On a line.")
			failed = failed || fails
			return fails
		}
	})
}

func TestGitLabsPublishMayFailHalfwayAndKeepEveryDraft(t *testing.T) {
	for name, kills := range map[string]bool{"in one run": false, "across a crash": true} {
		t.Run(name, func(t *testing.T) {
			r, g := newGitLabReview(t)
			g.failOnce()
			if kills {
				r.proxy.Intercept(func(faultproxy.Request) faultproxy.Fault {
					return map[bool]faultproxy.Fault{true: faultproxy.SignedOut}[g.holding("On a range.") != ""]
				})
				if _, err := r.submit(t.Context()); err == nil {
					t.Fatal("the first submit finished")
				}
				r.restart()
			}
			_, err := r.submit(t.Context())
			r.must(err)
			r.checkArrivedOnce()
		})
	}
}

func TestAPublishThatMayStillBeAtWorkIsWatchedBeforeTheNextWrite(t *testing.T) {
	r, g := newGitLabReview(t)
	g.failOnce()
	first := len(g.Requests())
	_, err := r.submit(t.Context())
	r.must(err)
	var names []string
	for _, request := range g.Requests()[first:] {
		if request.Writes || request.Name == "GET discussions" {
			names = append(names, request.Name)
		}
	}
	const want = "POST draft_notes/bulk_publish, GET discussions, GET discussions, DELETE draft_notes"
	if got := strings.Join(names, ", "); !strings.Contains(got, want) {
		t.Errorf("the requests are %s", got)
	}
}

func TestWhatGitLabWillNotPublishGoesInTheBody(t *testing.T) {
	isBad := func(body string) bool { return strings.Contains(body, "On a range.") }
	refuse := func(_ string, _ int, body string) bool { return isBad(body) }
	for name, rules := range map[string]fakegitlab.Rules{
		"dropped with a 204":    {Refuse: refuse},
		"kept with a 204":       {Refuse: refuse, KeepsBadDrafts: true},
		"failing every publish": {Poison: isBad},
	} {
		t.Run(name, func(t *testing.T) {
			r, g := newGitLabReview(t)
			g.Configure(func(r *fakegitlab.Rules) { *r = rules })
			result, err := r.submit(t.Context())
			r.must(err)
			g.wants(t, map[string]string{
				"On a range.": "note", "Nearly there.": "note",
				"On the file.": "thread", "On the old side.": "thread", "On a line.": "thread", "Yes, it is.": "thread",
			})
			if told := fmt.Sprint(result.Notes); !strings.Contains(told, "goes in the review's body") || len(result.Held) > 0 {
				t.Errorf("the user is told %s, and %v is held", told, result.Held)
			}
		})
	}
}

func TestGitLabsBrowserDraftsGoOnlyWithConsentAndOnce(t *testing.T) {
	r, g := newGitLabReview(t)
	g.mr.StartDraft("reviewer", fakegitlab.Place{Path: "pay.go", Line: 2}, "Typed on a line.")
	g.mr.StartDraft("reviewer", fakegitlab.Place{}, "Typed in general.")
	_, err := r.submit(t.Context())
	if obstacle, _ := errors.AsType[*submission.Obstacle](err); obstacle == nil || len(g.mr.Drafts()) != 2 {
		t.Fatalf("err = %v, with the drafts %+v", err, g.mr.Drafts())
	}

	g.failOnce()
	_, err = r.Outbox.Submit(t.Context(), submission.SubmitOptions{Options: submission.Options{Draft: submission.IncludeDraft}}, nil)
	r.must(err)
	g.wants(t, map[string]string{"Typed on a line.": "thread", "Typed in general.": "thread", "On a range.": "thread", "On a line.": "thread"})
}

func TestABrowserDraftWithAQuickActionIsNotPublished(t *testing.T) {
	r, g := newGitLabReview(t)
	g.mr.StartDraft("reviewer", fakegitlab.Place{}, "Fine.\n/merge")
	_, err := r.Outbox.Submit(t.Context(), submission.SubmitOptions{Options: submission.Options{Draft: submission.IncludeDraft}}, nil)
	if err == nil || !strings.Contains(err.Error(), "quick action") || len(g.mr.Drafts()) != 1 {
		t.Errorf("err = %v, with the drafts %+v", err, g.mr.Drafts())
	}
}

func TestTwoRepliesToOneThreadOnGitLabBothArriveWithABody(t *testing.T) {
	r, g := newGitLabReview(t)
	_, err := r.submit(t.Context())
	r.must(err)
	state, err := r.Record.State(t.Context())
	r.must(err)
	question := state.Findings[slices.IndexFunc(state.Findings, func(f model.Finding) bool { return f.Source == model.FromThread })]
	queued := []model.Action{
		{UID: "first", FindingID: question.ID, Kind: model.Reply, Body: "One more.", Decision: model.Accepted},
		{UID: "second", FindingID: question.ID, Kind: model.Reply, Body: "And another.", Decision: model.Accepted},
	}
	client := r.clientFor(r.token)
	sender := submission.Sender{
		Host: client, Record: func(model.PullRequest) error { return nil },
		Wanted: func() (map[string]bool, error) { return map[string]bool{"first": true, "second": true}, nil },
	}
	queue := submission.Queue{ID: "again", Change: r.Source.Change(), Findings: state.Findings, Actions: queued, Rounds: state.Rounds}
	result, err := sender.Send(t.Context(), queue, r.readAs(r.token))
	r.must(err)
	g.wants(t, map[string]string{"One more.": "thread", "And another.": "thread"})
	if result.ReviewURL == "" || g.mr.Discussions()[0].ResolvedBy == "" {
		t.Errorf("the review is at %q, and the thread is %+v", result.ReviewURL, g.mr.Discussions()[0])
	}
}

func TestAReviewWithoutWordsStillEndsItsRoundOnGitLab(t *testing.T) {
	r, g := newGitLabReview(t)
	r.must(errors.Join(r.Outbox.SetBody(t.Context(), "", "Nearly there."), r.Outbox.Choose(t.Context(), model.EventComment)))
	r.proxy.Intercept(func(request faultproxy.Request) faultproxy.Fault {
		return map[bool]faultproxy.Fault{true: faultproxy.SignedOut}[strings.HasSuffix(request.Path, "/notes")]
	})
	if _, err := r.submit(t.Context()); err == nil {
		t.Fatal("the first submit finished")
	}
	r.restart()
	_, err := r.submit(t.Context())
	r.must(err)
	g.wants(t, map[string]string{"On a line.": "thread"})
	var bodies []string
	for _, c := range commentsOf(r.readAs(r.token)) {
		if c.Mine && post.Parse(c.Body).Submission != "" {
			bodies = append(bodies, post.Visible(c.Body))
		}
	}
	if !slices.Equal(bodies, []string{""}) {
		t.Errorf("the review's bodies say %q", bodies)
	}
}

func TestARequestForChangesThatGitLabDoesNotRecordIsAComment(t *testing.T) {
	r, g := newGitLabReview(t)
	g.mr.RequestReview("reviewer")
	g.Configure(func(r *fakegitlab.Rules) { r.Free = true })
	r.must(r.Outbox.Choose(t.Context(), model.EventRequestChanges))
	result, err := r.submit(t.Context())
	r.must(err)
	if result.Event != model.EventComment || !strings.Contains(fmt.Sprint(result.Held), "paid tier") {
		t.Errorf("it went as %s, holding %v", result.Event, result.Held)
	}
	before := len(g.Writes())
	_, err = r.submit(t.Context())
	if err != nil || len(g.Writes()) > before {
		t.Errorf("the next submit: %v, writing %v", err, g.Writes()[before:])
	}
}

func TestATokenThatOnlyReadsOnGitLabKeepsAllPending(t *testing.T) {
	r, g := newGitLabReview(t)
	r.token = g.Token("reviewer", fakegitlab.ReadAPI)
	r.restart()
	_, err := r.submit(t.Context())
	if obstacle, _ := errors.AsType[*submission.Obstacle](err); obstacle == nil || obstacle.Kind != submission.ReadOnly {
		t.Fatalf("err = %v", err)
	}
	r.token = r.stage.Reviewer
	r.restart()
	r.must(r.Outbox.Choose(t.Context(), model.EventApprove))
	_, err = r.submit(t.Context())
	r.must(err)
	r.checkArrivedOnce()
}

func TestAnApprovalOnGitLabEndsEvenIfChangesCannotBeRequested(t *testing.T) {
	r, g := newGitLabReview(t)
	g.mr.Approve("reviewer")
	g.Configure(func(r *fakegitlab.Rules) { r.Free = true })
	r.must(r.Outbox.Choose(t.Context(), model.EventRequestChanges))
	result, err := r.submit(t.Context())
	r.must(err)
	if approvers := g.mr.Approvers(); len(approvers) > 0 || result.Event != model.EventComment {
		t.Errorf("it went as %s, and %q still approve", result.Event, approvers)
	}
}

func TestABrowserDraftThatRepeatsAnOlderCommentIsPublished(t *testing.T) {
	r, g := newGitLabReview(t)
	g.mr.Comment("reviewer", "Thank you.")
	g.mr.StartDraft("reviewer", fakegitlab.Place{}, "Thank you.")
	r.must(r.submitWithDrafts())
	g.wants(t, map[string]string{"Thank you.": "note thread"})
}

func TestABrowserDraftThatAnInterruptedPublishBroughtOutIsNotPublishedAgain(t *testing.T) {
	r, g := newGitLabReview(t)
	g.mr.StartDraft("reviewer", fakegitlab.Place{}, "Typed in general.")
	g.failOnce()
	r.proxy.Intercept(func(faultproxy.Request) faultproxy.Fault {
		return map[bool]faultproxy.Fault{true: faultproxy.SignedOut}[g.holding("Typed in general.") != ""]
	})
	if r.submitWithDrafts() == nil {
		t.Fatal("the first submit finished")
	}
	r.restart()
	r.must(r.submitWithDrafts())
	g.wants(t, map[string]string{"Typed in general.": "thread", "On a line.": "thread"})
}

func TestBrowserDraftsAloneOutlastAFailedPublishAndALostReply(t *testing.T) {
	r, g := newGitLabReview(t)
	_, err := r.submit(t.Context())
	r.must(err)
	r.must(r.Outbox.SetBody(t.Context(), "One more thing.", ""))
	g.mr.StartDraft("reviewer", fakegitlab.Place{}, "Typed in general.")
	faults := []faultproxy.Fault{faultproxy.Failed, faultproxy.DroppedApplied}
	r.proxy.Intercept(func(request faultproxy.Request) (fault faultproxy.Fault) {
		if strings.HasSuffix(request.Path, "/bulk_publish") && len(faults) > 0 {
			fault = faults[0]
			faults = faults[1:]
		}
		return fault
	})
	r.must(r.submitWithDrafts())
	g.wants(t, map[string]string{"Typed in general.": "thread", "One more thing.": "note"})
}

func (r *review) submitWithDrafts() error {
	_, err := r.Outbox.Submit(r.t.Context(), submission.SubmitOptions{Options: submission.Options{Draft: submission.IncludeDraft}}, nil)
	return err
}
