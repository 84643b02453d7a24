package submission

import "slices"

// A loopState says what a submit does next. It is derived from a fresh plan on
// every pass and never stored, so a submit can begin in any state. With no fault
// the order is:
//
//	starting → filling → submitting → updating → finished
type loopState int

const (
	// stateBlocked: an Obstacle ends the submit.
	stateBlocked loopState = iota
	// stateFinished: nothing is left to write.
	stateFinished
	// stateDiscarding: a draft that will not be continued has to go first.
	stateDiscarding
	// statePublishing stands for the next four on a host that has another way.
	statePublishing
	// stateStarting: the review has no draft yet.
	stateStarting
	// stateFilling: the draft's comments and replies differ from the plan's.
	stateFilling
	// stateReplacing: they differ, but the draft is sealed. If it has in fact been
	// submitted, filling it would delete what is published, so it is made anew.
	stateReplacing
	// stateSubmitting: the draft is as planned.
	stateSubmitting
	// stateUpdating: no review is to be made, but thread updates, the summary,
	// deletions or a verdict that goes alone are left.
	stateUpdating
)

func stateOf(plan Plan, q Queue) loopState {
	switch {
	case plan.Obstacle != nil:
		return stateBlocked
	case plan.Empty():
		return stateFinished
	case slices.ContainsFunc(plan.Deletions, Deletion.isDraft):
		return stateDiscarding
	case !plan.publishes():
		return stateUpdating
	case !plan.oneReview:
		return statePublishing
	case plan.draft == nil:
		return stateStarting
	case plan.diffDraft(q).size() == 0:
		return stateSubmitting
	case q.Sealed != nil && plan.draft.intact() && len(plan.Included) == 0:
		return stateReplacing
	}
	return stateFilling
}

// A startMode says how the next draft is started, given how earlier tries ended.
type startMode int

const (
	// startWithComments sends the first comments in the same request.
	startWithComments startMode = iota
	// startEmpty follows a refusal, which one bad line can cause.
	startEmpty
	// startInDoubt is startEmpty after a try that may have made a draft.
	startInDoubt
)
