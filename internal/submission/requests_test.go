package submission

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

const requestMutation = "requestReviews"

// newRequestFixture has the author ask ann again, while bob is asked already.
func newRequestFixture(t *testing.T) *sendFixture {
	f := newSendFixture(t)
	f.signIn("author", fakegithub.CanResolve)
	f.pull.Review("ann", "CHANGES_REQUESTED", "Not yet.")
	f.pull.RequestReview("bob")
	f.Requests = []model.ReviewRequest{{UID: "again", Reviewer: "ann", ReviewerID: f.read().Reviews[0].ReviewerID}}
	return f
}

func TestAReviewIsRequestedOnceAndLast(t *testing.T) {
	for name, tc := range map[string]struct {
		fault    fakegithub.Fault
		stale    int
		answered bool
	}{
		"with no fault":                 {},
		"when readings lag":             {stale: 2},
		"when the reply is lost":        {fault: lostReply},
		"when it is answered too, then": {fault: lostReply, answered: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newRequestFixture(t)
			f.Body = "All done."
			want := []string{"bob", "ann"}
			if tc.answered {
				tc.fault.Then = func() { f.pull.Review("ann", "APPROVED", "") }
				want = want[:1]
			}
			f.fail(requestMutation, 1, tc.fault, tc.stale)
			result := f.mustSend()
			checkEqual(t, "the writes", f.writes(), []string{startMutation, submitMutation, requestMutation})
			checkEqual(t, "who is asked", f.pull.Requested(), want)
			checkEqual(t, "the result", result.Requested, []string{"ann"})
		})
	}
}

func TestAReviewBeforeTheRequestLeftDoesNotAnswerIt(t *testing.T) {
	f := newRequestFixture(t)
	f.pull.Review("ann", "COMMENTED", "One more thing.")
	f.mustSend()
	checkEqual(t, "the writes", f.writes(), []string{requestMutation})
}

func TestARefusedRequestStaysPending(t *testing.T) {
	f := newRequestFixture(t)
	f.signIn("author", fakegithub.CanReview)
	result := f.mustSend()
	checkEqual(t, "what is held", len(result.Held), 1)
	checkEqual(t, "done", slices.Contains(result.Final.Done, "again"), false)
	checkEqual(t, "the stored request's SentAfter", f.Requests[0].SentAfter, "")
}
