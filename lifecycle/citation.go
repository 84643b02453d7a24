package lifecycle

import "github.com/gh-grippy/gh-grippy/model"

// followCitation brings the other code that a finding rests on to the current snapshot.
func (t *Tracker) followCitation(was *model.Citation) *model.Citation {
	if was == nil || was.Anchor.Snapshot == t.now.Key {
		return was
	}
	m := outdated(was.Anchor, notFound)
	if was.Anchor.Line > 0 {
		m = t.move(was.Anchor, model.OffDiff)
	}
	// The lines may have been changed in one push and restored in another.
	if was.Verified.Line > 0 && !sameCode(was.Anchor.Text, was.Verified.Text) {
		if back := t.move(was.Verified, model.Outdated); back.outcome == kept {
			m = back
		}
	}
	if m.placement == model.Outdated {
		m.anchor = model.Anchor{Path: was.Anchor.Path, Side: model.Right, Snapshot: t.now.Key}
	}
	return &model.Citation{Anchor: m.anchor, Verified: was.Verified}
}

// citedChanged reports whether the lines that a finding cites, or their function,
// differ from when it was last verified.
func citedChanged(f model.Finding) bool {
	c := f.Cited
	return c != nil && (!sameCode(c.Anchor.Text, c.Verified.Text) || c.Anchor.Scope != c.Verified.Scope)
}

// verify notes that a finding holds on the code as it is now.
func verify(f model.Finding) model.Finding {
	if f.Placement != model.Outdated {
		f.Verified = f.Anchor
	}
	f.Cited = verifiedCitation(f.Cited)
	return f
}

func verifiedCitation(c *model.Citation) *model.Citation {
	if c == nil {
		return nil
	}
	return &model.Citation{Anchor: c.Anchor, Verified: c.Anchor}
}
