package lifecycle_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// userQueues adds an action of the user's own to the pending review.
func (s *story) userQueues(kind model.ActionKind) *story {
	s.queue = append(s.queue, model.Action{Kind: kind, Decision: model.Accepted})
	return s
}

// userSends has the user resolve or reopen the thread.
func (s *story) userSends(kind model.ActionKind) *story {
	s.queue = append(s.queue, model.Action{Kind: kind, Decision: model.Accepted, Sent: true})
	s.f.Thread.Resolved = kind == model.Resolve
	return s.set(s.f)
}

func TestAThreadThatTheUserResolvedIsNotReopened(t *testing.T) {
	newStory(t).push().userSends(model.Resolve).recheck(stillThere).is(model.Persists, "reply? badge").submit().
		push().is(model.Persists, "badge").submit().
		userSends(model.Reopen).resolve().recheck(stillThere).is(model.Persists, "reopen?")
}

func TestTheUsersWordReopensAResolvedThread(t *testing.T) {
	newStory(t).push().resolve().mark(model.Persists).is(model.Persists, "badge reopen?")
}

func TestEachNewResolutionGetsItsOwnReopening(t *testing.T) {
	s := newStory(t).push().resolve().recheck(stillThere).submit()
	s.resolve().is(model.Persists, "reopen?").submit().is(model.Persists, "")
}

func TestTheUsersWaitingResolveOrReopenReplacesThePlannedOne(t *testing.T) {
	for _, kind := range []model.ActionKind{model.Resolve, model.Reopen} {
		newStory(t).push(closing, "").userQueues(kind).is(model.Obsolete, "")
		newStory(t).push().resolve().recheck(stillThere).userQueues(kind).is(model.Persists, "reply? badge")
	}
}

func TestOtherWaitingActionsLeaveThePlanAsItIs(t *testing.T) {
	s := newStory(t).push(closing, theFix).recheck(fixed)
	s.queue = append(lifecycle.Plan(s.f, s.round, nil), model.Action{Kind: model.Resolve, Decision: model.Rejected})
	s.userQueues(model.Reply).is(model.Addressed, "reply? badge resolve")
}

func TestAThreadIsResolvedOnce(t *testing.T) {
	newStory(t).resolve().push(closing, "").is(model.Obsolete, "")
	newStory(t).push(closing, "").submit().userSends(model.Reopen).is(model.Obsolete, "")
}

func TestNothingIsPlannedForAFindingThatIsUnpostedOrRejected(t *testing.T) {
	unposted := newStory(t)
	unposted.f.Posting = nil
	unposted.push(closing, "").is(model.Obsolete, "")

	rejected := newStory(t)
	rejected.f.Decision = model.Rejected
	rejected.push(closing, "").is(model.Obsolete, "")
}

func TestAFindingInAReviewsBodyGetsOnlyABadge(t *testing.T) {
	postedAs := func(posting model.Posting) *story {
		s := newStory(t)
		s.f.Posting, s.f.Thread = &posting, nil
		return s
	}
	postedAs(model.Posting{URL: "review", Round: 1}).
		push().is(model.Persists, "badge").submit().
		push(closing, theFix).recheck(fixed).is(model.Addressed, "badge").submit().is(model.Addressed, "")
	postedAs(model.Posting{URL: "review", Round: 1}).push(closing, "").is(model.Obsolete, "badge")

	// It was obsolete already when it was posted, in round 2.
	postedAs(model.Posting{URL: "review", Round: 2}).push(closing, "").is(model.Obsolete, "")
	postedAs(model.Posting{URL: "summary", Round: 1, InSummary: true}).push().is(model.Persists, "")
	postedAs(model.Posting{Round: 1}).push().is(model.Persists, "")
}

func TestAFindingGetsNoBadgeInTheRoundThatPostedIt(t *testing.T) {
	s := newStory(t).push()
	s.f.Posting.Round = 2
	s.is(model.Persists, "").push().is(model.Persists, "badge")
}

func TestAResolvedBadgeIsTakenBackWithinItsRound(t *testing.T) {
	newStory(t).push(closing, theFix).recheck(fixed).submit().mark(model.Persists).is(model.Persists, "badge reopen?")
}

func TestAFixIsAnnouncedAgainOnlyAfterTheFindingWasSaidToPersist(t *testing.T) {
	closed := func() *story { return newStory(t).push(closing, theFix).recheck(fixed).submit() }
	const otherFix = "\tdefer closeSafely(resp.Body)\n"
	fixedAgain := lifecycle.Recheck{Fixed: true, Quote: otherFix}
	closed().push(closing, otherFix).is(model.Unverified, "").recheck(fixedAgain).is(model.Addressed, "")
	closed().push(closing, theFix).mark(model.Persists).submit().
		push(closing, otherFix).recheck(fixedAgain).is(model.Addressed, "reply? badge resolve")
}

func TestNewsThatWeWroteOnTheThreadIsNotRepeated(t *testing.T) {
	const news = "The code changed, but this still applies."
	for name, tc := range map[string]struct {
		comment model.Comment
		plan    string
	}{
		"from another machine": {model.Comment{Mine: true, Body: news + "\n<!-- marker -->"}, "badge"},
		"in an unsent draft":   {model.Comment{Mine: true, Pending: true, Body: news}, "reply? badge"},
		"in other words":       {model.Comment{Mine: true, Body: "Ping."}, "reply? badge"},
	} {
		t.Run(name, func(t *testing.T) {
			newStory(t).comment(tc.comment).push("recordCharge", "saveCharge").recheck(stillThere).is(model.Persists, tc.plan)
		})
	}
	t.Run("proposed and not yet sent", func(t *testing.T) {
		s := newStory(t).push("recordCharge", "saveCharge").recheck(stillThere)
		s.queue = lifecycle.Plan(s.f, s.round, nil)
		s.is(model.Persists, "reply? badge")
	})
}

func TestARecheckWithNoNewsGetsNoReply(t *testing.T) {
	newStory(t).push().recheck(stillThere).is(model.Persists, "badge")
}

func TestAReplySaysWhatIsNew(t *testing.T) {
	because := lifecycle.Recheck{StillThere: true, Why: "resp is\nnil on error."}
	for want, s := range map[string]*story{
		"This is fixed.":                                   newStory(t).push(closing, theFix).recheck(fixed),
		"This has come back.":                              newStory(t).push(closing, "").push(),
		"The code changed, but this still applies.":        newStory(t).push(closing, theFix).recheck(because).recheck(because),
		"This still seems to apply. resp is nil on error.": newStory(t).push().recheck(stillThere).answer().recheck(because).recheck(stillThere),
	} {
		if plan := lifecycle.Plan(s.f, s.round, nil); plan[0].Body != want {
			t.Errorf("the plan is %+v, want the reply %q", plan, want)
		}
	}
}

func TestAReplyDoesNotStandInForABadge(t *testing.T) {
	s := newStory(t).push(closing, theFix).recheck(fixed)
	reply := lifecycle.Plan(s.f, s.round, nil)[0]
	reply.Sent = true
	s.queue = append(s.queue, reply)
	s.is(model.Addressed, "badge resolve")
}
