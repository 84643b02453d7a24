package submission

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

// A stuckHost never changes, and answers every write with one error, or with none.
type stuckHost struct {
	pr     model.PullRequest
	err    error
	writes int
}

func (h *stuckHost) PullRequest(context.Context, model.PullRequestRef) (model.PullRequest, error) {
	return h.pr, nil
}

func (h *stuckHost) Head(context.Context, string) (string, error) { return h.pr.Head, nil }

func (h *stuckHost) Send(_ context.Context, writes ...forge.Write) []forge.Outcome {
	h.writes++
	return slices.Repeat([]forge.Outcome{{Err: h.err}}, len(writes))
}

func (h *stuckHost) sender() Sender {
	return Sender{
		Host: h, Interval: time.Second,
		Record: func(model.PullRequest) error { return nil },
		Wanted: func() (map[string]bool, error) { return map[string]bool{"uid-a": true}, nil },
	}
}

func TestWhenASubmitGivesUp(t *testing.T) {
	const backoff = (2 + 4 + 8 + 16 + 32) * time.Second
	for name, tc := range map[string]struct {
		err    error
		writes int
		took   time.Duration
	}{
		"no answer":               {forge.ErrOutcomeUnknown, 6, backoff},
		"offline":                 {forge.ErrOffline, 6, backoff},
		"a limit of five minutes": {&forge.RateLimitError{Wait: 5 * time.Minute}, 6, 25 * time.Minute},
		"a longer limit":          {&forge.RateLimitError{Wait: 5*time.Minute + time.Second}, 1, 0},
		"signed out":              {forge.ErrNotSignedIn, 1, 0},
		"refused, also if empty":  {forge.ErrRefused, 2, time.Second},
		"taken and never shown":   {nil, maxIdlePasses, maxIdlePasses * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // on a simulated clock
				in := newPlanInput()
				in.accept("a", 12)
				host := &stuckHost{pr: in.pr, err: tc.err}
				start := time.Now()
				_, err := host.sender().Send(t.Context(), in.Queue, in.pr)
				if !errors.Is(err, tc.err) && !errors.Is(err, errNotShown) {
					t.Errorf("the submit ended with %v", err)
				}
				checkEqual(t, "the writes", host.writes, tc.writes)
				checkEqual(t, "the wait", time.Since(start), tc.took)
			})
		})
	}
}

func TestASealedDraftThatStaysAwayForAMinuteIsTakenForDeleted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in := newPlanInput()
		stale := in.pr
		host := &stuckHost{pr: stale}
		start := time.Now()
		_, shown, err := host.sender().CatchUp(t.Context(), stale, in.ID, []string{"sealed"})
		if waited := time.Since(start).Round(time.Minute); shown || err != nil || waited != time.Minute {
			t.Errorf("with no draft: shown %v after %s, error %v", shown, waited, err)
		}

		in.addReview(in.ID, "COMMENTED", thisHead, "")
		host.pr = in.pr
		pr, shown, err := host.sender().CatchUp(t.Context(), stale, in.ID, []string{"sealed"})
		if !shown || err != nil || len(pr.Reviews) != 1 {
			t.Errorf("once the review shows: shown %v, %d reviews, error %v", shown, len(pr.Reviews), err)
		}
	})
}

func TestASealedDraftThatCannotBeDeletedIsNotSentAgain(t *testing.T) {
	for name, tc := range map[string]struct{ answer, want error }{
		"it has been submitted":   {forge.ErrRefused, errNotShown},
		"the token may not do it": {forge.ErrForbidden, forge.ErrForbidden},
	} {
		synctest.Test(t, func(t *testing.T) {
			in := newPlanInput()
			draft, _ := withDraft(in, in.ID)
			in.Sealed = []string{draft.ID}
			in.Findings[0].Body = "Reworded."
			host := &stuckHost{pr: in.pr, err: tc.answer}
			if _, err := host.sender().Send(t.Context(), in.Queue, in.pr); !errors.Is(err, tc.want) || host.writes != 1 {
				t.Errorf("%s: %d writes, and then %v", name, host.writes, err)
			}
		})
	}
}

func TestARefusalMixedWithDoubtIsNoRefusal(t *testing.T) {
	for _, doubt := range []error{forge.ErrOutcomeUnknown, &forge.RateLimitError{}} {
		if Refused(errors.Join(doubt, forge.ErrRefused)) {
			t.Errorf("with %v", doubt)
		}
	}
}
