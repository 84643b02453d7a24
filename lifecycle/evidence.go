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
		return f
	}
	m := t.move(f.Anchor, f.Placement)
	// The lines may have been changed in one push and restored in another.
	if !sameCode(f.Anchor.Text, f.Verified.Text) {
		if back := t.move(f.Verified, model.Outdated); back.fate == kept {
			m = back
		}
	}
	if f.Verified.Scope == "" && m.fate == kept && sameCode(m.anchor.Text, f.Verified.Text) && sameNeighbours(m.anchor, f.Verified) {
		f.Verified = m.anchor
	}

	wasGone, moved := f.Gone, codeDigest(f) != codeDigest(placed(f, m))
	f = placed(f, m)
	f.Gone = m.fate == deleted || wasGone && m.fate == lost && !t.turnsUp(f.Anchor)
	f = t.followFix(f, moved)
	if wasGone && m.fate == kept {
		f = reappear(f, "The deleted lines are back.")
	}
	return f
}

// Adopt brings a finding from another view of its record into this one. It
// reports false while this view does not have the finding's code.
func (t *Tracker) Adopt(f model.Finding, round int) (model.Finding, bool) {
	here := t.Follow(f)
	if changed(here) == "" {
		marked, original := here.Marked, here.Original
		here = Start(here, round)
		here.Marked, here.Original = marked, original
		return here, true
	}
	here.SinceRound, here.ClosedRound, here.Pushes = round, 0, 0
	ours := f.Source == model.FromHuman || f.Decision != model.Proposed || f.Private
	return here, f.Posted() || here.Placement != model.Outdated && (ours || sameCode(here.Anchor.Text, f.Anchor.Text))
}

func placed(f model.Finding, m move) model.Finding {
	if f.Original == nil && !slices.Equal(f.Anchor.Text, m.anchor.Text) {
		f.Original = f.Anchor.Text
	}
	f.Anchor, f.Placement = m.anchor, m.placement
	return f
}

// turnsUp reports whether the change shows an anchor's most telling line, or
// that line with a name changed.
func (t *Tracker) turnsUp(a model.Anchor) bool {
	if len(a.Text) == 0 || a.Side == model.Left {
		return false
	}
	s, _ := t.newSearch(a)
	return len(t.now.showing(a.Side, s.was.digests()[s.was.keyLine()])) > 0 || s.renamedElsewhere()
}

// followFix withdraws a "fixed" once the fix is gone or the old code is back.
func (t *Tracker) followFix(f model.Finding, moved bool) model.Finding {
	if !shownFixed(f) {
		return f
	}
	checked := *f.Checked
	reverted := moved && changed(f) == ""
	if checked.Fix != nil && (!reverted || checked.Fix.Path != f.Anchor.Path) {
		if m := t.move(*checked.Fix, model.Outdated); m.fate == kept {
			checked.Fix, f.Checked = &m.anchor, &checked
			return f
		}
	}
	switch {
	case changed(f) == "" && (moved || checked.Fix != nil):
		return reappear(f, "The fix is gone and the code is back as it was.")
	case checked.Fix != nil, moved && f.Placement != model.Outdated && sameCode(f.Anchor.Text, f.Verified.Text):
		f.Checked = nil
	}
	return f
}

func reappear(f model.Finding, why string) model.Finding {
	f.Gone = true
	return confirm(f, why, "")
}

func judge(f model.Finding, status model.Status, evidence string) *model.Judgement {
	return &model.Judgement{Status: status, Evidence: evidence, Code: codeDigest(f), Thread: threadDigest(f)}
}

// Mark records the user's own word, which stands until the code changes.
func Mark(f model.Finding, status model.Status) model.Finding {
	f.Marked = judge(f, status, "You marked it as "+string(status)+".")
	if !status.Closed() && shownFixed(f) {
		f.Checked = nil
	}
	if status == model.Persists && f.Placement != model.Outdated {
		f.Verified = f.Anchor
	}
	return f
}

// Confirm records that a finding was found again at this head. One that had no
// place takes that of its repeat.
func Confirm(f, again model.Finding) model.Finding {
	// A model's word never outweighs a check, and outweighs a fix shown on this
	// very code only if a second pass has borne it out.
	fixed := shownFixed(f) && onCode(f, f.Checked) && f.Placement != model.Outdated
	borneOut := again.Confidence != nil && again.Folded == ""
	if again.Source == model.FromModel && (f.Source == model.FromCheck || fixed && !borneOut) {
		return f
	}
	if f.Placement == model.Outdated {
		f = placed(f, move{anchor: again.Anchor, placement: again.Placement})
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
		checked.News, f.Returned = "This has come back.", true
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
	f.Checked, f.Gone = checked, false
	if f.Placement != model.Outdated {
		f.Verified = f.Anchor
	}
	return f
}

// Clear records that the check or linter that made a finding read its file at
// this head and no longer reports it.
func Clear(f model.Finding) model.Finding {
	f.Checked = judge(f, model.Addressed, reviewer(f)+" read the file again and no longer reports it.")
	return f
}
