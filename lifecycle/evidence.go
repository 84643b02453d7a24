package lifecycle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Follow brings a finding to the current snapshot and notes what the code shows
// of it. Classify then gives its status.
func (t *Tracker) Follow(f model.Finding) model.Finding {
	if f.Verified.Path == "" {
		f.Verified = f.Anchor
	}
	if f.Anchor.Snapshot == t.now.Key && f.Placement != model.Outdated {
		f.Cited = t.followCitation(f.Cited)
		return f
	}
	m := t.move(f.Anchor, f.Placement)
	// The lines may have been changed in one push and restored in another.
	if !sameCode(f.Anchor.Text, f.Verified.Text) {
		if back := t.move(f.Verified, model.Outdated); back.outcome == kept {
			m = back
		}
	}
	// An anchor made from a thread knows no function until it is found unchanged.
	// A new test is told from an old one by the snapshot that was verified.
	lacksScope := f.Verified.Scope == "" && !AsksForTest(f)
	unchanged := m.outcome == kept && sameCode(m.anchor.Text, f.Verified.Text)
	if lacksScope && unchanged && sameNeighbours(m.anchor, f.Verified) {
		f.Verified = m.anchor
	}

	f.Unread = ""
	if m.placement == model.Outdated && !f.Gone {
		f.Unread = t.unread(f.Anchor)
	}
	if f.Unread != "" {
		m.outcome = notFound
	}

	wasGone := f.Gone
	oldCode := codeDigest(f)
	f = withMove(f, m)
	f.Cited = t.followCitation(f.Cited)
	stillGone := wasGone && m.outcome == notFound && !t.keyLineAppears(f.Anchor)
	f.Gone = m.outcome == deleted || stillGone
	f = t.followFix(f, codeDigest(f) != oldCode)
	if wasGone && m.outcome == kept {
		f = reappear(f, "The deleted lines are back.")
	}
	return t.noteLimit(f)
}

// Adopt brings a finding from another view of its record into this one. It
// reports false while this view does not have the finding's code.
func (t *Tracker) Adopt(f model.Finding, round int) (model.Finding, bool) {
	here := t.Follow(f)
	if changed(here) == "" {
		started := Start(here, round)
		started.Marked = here.Marked
		started.Original = here.Original
		return started, true
	}
	here.SinceRound = round
	here.ClosedRound = 0
	here.Pushes = 0
	ours := f.Source == model.FromHuman || f.Decision != model.Proposed || f.Private
	hasItsCode := here.Placement != model.Outdated && (ours || sameCode(here.Anchor.Text, f.Anchor.Text))
	return here, f.Posted() || hasItsCode
}

func withMove(f model.Finding, m move) model.Finding {
	if f.Original == nil && !slices.Equal(f.Anchor.Text, m.anchor.Text) {
		f.Original = f.Anchor.Text
	}
	f.Anchor = m.anchor
	f.Placement = m.placement
	if m.placement != model.Outdated {
		f.Unread = ""
	}
	return f
}

// keyLineAppears reports whether the change shows an anchor's key line, or
// that line with a name changed.
func (t *Tracker) keyLineAppears(a model.Anchor) bool {
	if len(a.Text) == 0 || a.Side == model.Left {
		return false
	}
	s, _ := t.newSearch(a)
	if len(t.now.filesShowing(a.Side, s.was.digests()[s.was.keyLine()])) > 0 {
		return true
	}
	found, _ := s.renamedElsewhere()
	return found
}

// followFix withdraws a "fixed" once the fix is gone or the old code is back.
func (t *Tracker) followFix(f model.Finding, codeChanged bool) model.Finding {
	if !shownFixed(f) {
		return f
	}
	checked := *f.Checked
	reverted := codeChanged && changed(f) == ""
	if checked.Fix != nil && (!reverted || checked.Fix.Path != f.Anchor.Path) {
		if m := t.move(*checked.Fix, model.Outdated); m.outcome == kept {
			checked.Fix = &m.anchor
			f.Checked = &checked
			return f
		}
	}
	linesBack := codeChanged && f.Placement != model.Outdated && sameCode(f.Anchor.Text, f.Verified.Text)
	switch {
	case changed(f) == "" && (codeChanged || checked.Fix != nil):
		return reappear(f, "The fix is gone and the code is back as it was.")
	case checked.Fix != nil, linesBack:
		f.Checked = nil
	}
	return f
}

func reappear(f model.Finding, why string) model.Finding {
	f.Gone = true
	return confirm(f, why, "")
}

func judge(f model.Finding, status model.Status, evidence string) *model.Judgement {
	return &model.Judgement{Status: status, Evidence: evidence, Code: codeDigest(f), Thread: threadDigest(f), AgentReplies: len(agentReplies(f))}
}

// Mark records the user's own word, which stands until the code changes.
func Mark(f model.Finding, status model.Status) model.Finding {
	f.Marked = judge(f, status, "You marked it as "+string(status)+".")
	if !status.Closed() && shownFixed(f) {
		f.Checked = nil
	}
	if status == model.Persists {
		f = verify(f)
	}
	return f
}

// Confirm records that a finding was found again at this head. One that had no
// place takes that of its repeat.
func Confirm(f, again model.Finding) model.Finding {
	// A model's word never outweighs a check, and outweighs a fix shown on this
	// very code only if a second pass agrees.
	fixed := shownFixed(f) && onCurrentCode(f, f.Checked) && f.Placement != model.Outdated
	secondPassAgrees := again.Confidence != nil && *again.Confidence >= 0.5 && again.Folded == ""
	outweighsModel := f.Source == model.FromCheck || (fixed && !secondPassAgrees)
	if again.Source == model.FromModel && outweighsModel {
		return f
	}
	if f.Placement == model.Outdated {
		f = withMove(f, move{anchor: again.Anchor, placement: again.Placement})
	}
	return confirm(f, reviewer(again)+" still finds it.", "")
}

func reviewer(f model.Finding) string {
	if f.Source == model.FromCheck {
		return "The " + f.Rule + " check"
	}
	return cmp.Or(f.Origin, "A review")
}

func confirm(f model.Finding, evidence, why string) model.Finding {
	checked := judge(f, model.Persists, evidence)
	switch {
	case shownFixed(f) || f.Gone:
		checked.News = "This has come back."
		f.Returned = true
	case checked.Thread != "" && (f.Checked == nil || f.Checked.Thread != checked.Thread):
		checked.News = strings.TrimSpace("This still seems to apply. " + why)
	case changed(f) != "":
		checked.News = "The code changed, but this still applies."
	case f.Checked != nil:
		checked.News = f.Checked.News
	}
	if !f.Posted() {
		checked.News = ""
	}
	f.Checked = checked
	f.Gone = false
	return verify(f)
}

// Clear records that the check or linter that made a finding read its file at
// this head and no longer reports it.
func Clear(f model.Finding) model.Finding {
	if f.Unread != "" {
		return f
	}
	f.Checked = judge(f, model.Addressed, reviewer(f)+" read the file again and no longer reports it.")
	return f
}
