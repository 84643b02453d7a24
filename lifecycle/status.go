package lifecycle

import (
	"cmp"
	"fmt"

	"github.com/gh-grippy/gh-grippy/model"
)

// Start makes a finding new in a view, at the anchor that it has.
func Start(f model.Finding, round int) model.Finding {
	f.Tracking = model.Tracking{Anchor: f.Anchor, Placement: f.Placement, Verified: f.Anchor, Cited: verifiedCitation(f.Cited), SinceRound: round}
	return Classify(f, round)
}

// Classify sets a finding's status in a round from the evidence that it carries.
// Calling it again changes nothing.
func Classify(f model.Finding, round int) model.Finding {
	f.Status, f.Evidence = status(f, round)
	if f.Status.Closed() {
		f.ClosedRound = cmp.Or(f.ClosedRound, round)
	} else {
		f.ClosedRound = 0
	}
	return f
}

// Restore gives a finding the status that another machine recorded for it, as
// a word on the code where it is anchored now.
func Restore(f model.Finding, status model.Status, round int) model.Finding {
	switch status {
	case model.Addressed:
		f.Checked = judge(f, status, fmt.Sprintf("It was closed as fixed in round %d.", round))
	case model.Obsolete:
		f.Gone = f.Placement == model.Outdated
	case model.Disputed:
		f.Dispute = judge(f, status, "An answer on its thread disagrees.")
		return f
	default:
		return f
	}
	f.ClosedRound = round
	return f
}

// status weighs the evidence, the strongest first.
func status(f model.Finding, round int) (model.Status, string) {
	first := f.SinceRound >= round && !f.Returned
	switch {
	case userDecides(f):
		return f.Marked.Status, f.Marked.Evidence
	case shownFixed(f):
		return model.Addressed, f.Checked.Evidence
	case f.Gone && asksToDelete(f):
		return model.Addressed, "Its lines were deleted, as it asked."
	case f.Gone:
		return model.Obsolete, goneEvidence(f)
	case claimed(f):
		return model.Unverified, claimEvidence(f)
	case unreadExplanation(f):
		return model.Unverified, lastAgentReply(f).Agent + " answered, and nothing has checked it since."
	case disputed(f):
		return model.Disputed, f.Dispute.Evidence
	case declined(f):
		return model.Disputed, "Its thread was closed as not to be fixed."
	case f.Unread != "":
		return model.Unverified, f.Unread + "."
	case stillFound(f) && first:
		return model.New, ""
	case stillFound(f):
		return model.Persists, f.Checked.Evidence
	}
	if doubt := cmp.Or(changed(f), discussed(f)); doubt != "" {
		return model.Unverified, doubt + ", and nothing has checked it since."
	}
	if first {
		return model.New, ""
	}
	if f.Placement == model.WholeChange {
		return model.Persists, "It is about the whole change, and stays open until you mark it."
	}
	return model.Persists, "Its code has not changed."
}

func goneEvidence(f model.Finding) string {
	switch {
	case f.Anchor.Line == 0:
		return "Its file is no longer part of the change."
	case f.Anchor.Side == model.Left:
		return "The deletion was undone."
	}
	return "Its lines were deleted, and appear nowhere else in the change."
}

// onCurrentCode reports whether a judgement was given on the code as it is now.
func onCurrentCode(f model.Finding, j *model.Judgement) bool {
	return j != nil && j.Code == codeDigest(f)
}

func shownFixed(f model.Finding) bool { return f.Checked != nil && f.Checked.Status == model.Addressed }

func stillFound(f model.Finding) bool {
	return onCurrentCode(f, f.Checked) && f.Checked.Status == model.Persists && f.Checked.Thread == threadDigest(f)
}

// disputed holds until someone answers again or the code changes.
func disputed(f model.Finding) bool {
	return onCurrentCode(f, f.Dispute) && f.Dispute.Status == model.Disputed && f.Dispute.Thread == threadDigest(f)
}

// declined holds until the thread is reopened, and gives way to a check of changed code.
func declined(f model.Finding) bool { return f.Thread != nil && f.Thread.Declined && changed(f) == "" }

// changed says how the code differs from when it was last verified, if it does.
func changed(f model.Finding) string {
	now := f.Anchor
	then := f.Verified
	switch {
	case f.Placement == model.Outdated && reachedLimit(f):
		return pastLimit
	case f.Placement == model.Outdated:
		return "Its lines can no longer be placed"
	case then.Path == "":
		return ""
	case now.Line == 0 && then.Scope != "" && now.Scope != then.Scope:
		return "Its file changed"
	case !sameCode(now.Text, then.Text):
		return "Its lines changed"
	case then.Scope == "" && !sameNeighbours(now, then):
		return "The code around it changed"
	case then.Scope != "" && now.Scope != then.Scope:
		return "Its function changed"
	case citedChanged(f):
		return "The code that it cites changed"
	}
	return ""
}

// sameNeighbours compares as much of the surroundings as both anchors have.
func sameNeighbours(a, b model.Anchor) bool {
	above := min(len(a.Before), len(b.Before))
	below := min(len(a.After), len(b.After))
	return sameCode(a.Before[len(a.Before)-above:], b.Before[len(b.Before)-above:]) && sameCode(a.After[:below], b.After[:below])
}

// discussed says what others did on the thread, if anything.
func discussed(f model.Finding) string {
	if answers := f.Answers(); len(answers) > 0 {
		return cmp.Or(answers[len(answers)-1].Author, "Someone") + " answered"
	}
	if f.Thread != nil && f.Thread.Resolved {
		return cmp.Or(f.Thread.ResolvedBy, "Someone") + " resolved the thread"
	}
	return ""
}

func codeDigest(f model.Finding) string {
	if f.Placement == model.Outdated {
		return string(model.Outdated)
	}
	sum := emptyDigest.addLines(f.Anchor.Text).addText(f.Anchor.Scope)
	if f.Cited != nil {
		sum = sum.addLines(f.Cited.Anchor.Text).addText(f.Cited.Anchor.Scope)
	}
	return sum.String()
}

// threadDigest is empty while nobody has answered or resolved the thread.
func threadDigest(f model.Finding) (sum string) {
	if answers := f.Answers(); len(answers) > 0 {
		sum = answers[len(answers)-1].ID
	}
	if f.Thread != nil && f.Thread.Resolved {
		sum += " resolved"
	}
	return sum
}
