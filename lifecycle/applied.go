package lifecycle

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const appliedEvidence = "Its suggestion was applied."

// leastAgreement is how many of the lines around a suggestion must be as they were.
const leastAgreement = 3

// CheckSuggestion notes, of a finding that Follow has brought here, whether some
// suggested code now stands to the letter in place of its lines.
func (t *Tracker) CheckSuggestion(f model.Finding, suggestion string) model.Finding {
	was := f.Verified
	if was.Side != model.Right || was.Line == 0 || was.Snapshot == t.now.Key {
		return f
	}
	suggested := diff.SplitLines([]byte(suggestion))
	if shownFixed(f) {
		if f.Checked.Evidence == appliedEvidence && takenBack(f, suggested) {
			f.Checked = nil
		}
		return f
	}
	at, applied := t.findApplied(f, suggested)
	if !applied {
		return f
	}
	f.Checked = judge(f, model.Addressed, appliedEvidence)
	if at.len() > 0 {
		f.Checked.Fix = new(at.doc.anchor(t.now.Key, at.span))
	}
	return f
}

// takenBack sees what Follow does not, to which white space is no change.
func takenBack(f model.Finding, suggested []string) bool {
	if f.Checked.Fix == nil {
		return !f.Gone
	}
	asItWas := changed(f) == "" && sameLetters(f.Anchor.Text, f.Verified.Text)
	reindented := sameLetters(f.Checked.Fix.Text, f.Verified.Text) && !sameLetters(suggested, f.Verified.Text)
	return asItWas || reindented
}

func (t *Tracker) findApplied(f model.Finding, suggested []string) (location, bool) {
	search, _ := t.newSearch(f.Verified)
	was := search.was
	now := search.ownFile
	notRemoved := len(suggested) == 0 && !f.Gone
	if f.Unread != "" || notRemoved || sameLetters(was.text(), suggested) {
		return location{}, false
	}
	own, placed := now.span(f.Anchor.StartLine, f.Anchor.Line)
	placed = placed && f.Placement != model.Outdated && f.Anchor.Path == now.path

	// Line for line, it does not matter what became of the lines around.
	lineForLine := placed && was.len() == len(suggested) && sameLetters(now.lines[own.from:own.to], suggested)
	if lineForLine && !was.doc.partial && now.count(was.digests()) < was.doc.count(was.digests()) {
		at := location{now, own}
		up, down := agreement(was, at)
		return at, up+down > 0
	}
	found := between(was, now, suggested)
	if len(found) <= len(between(was, was.doc, suggested)) { // a copy that was there before
		return location{}, false
	}
	for _, at := range found {
		overlaps := at.from < own.to && own.from < at.to
		onlyPlace := !placed && len(found) == 1
		if (placed && overlaps) || onlyPlace {
			return at, true
		}
	}
	return location{}, false
}

// between finds where a document has some lines between the neighbours of a location.
func between(was location, doc *document, lines []string) (found []location) {
	for from := 0; from+len(lines) <= len(doc.lines); from++ {
		at := location{doc, span{from, from + len(lines)}}
		if !sameLetters(at.text(), lines) {
			continue
		}
		if up, down := agreement(was, at); min(up, down) > 0 && up+down >= leastAgreement {
			found = append(found, at)
		}
	}
	return found
}

// sameLetters overlooks line ends and a byte order mark, which a suggestion cannot give.
func sameLetters(a, b []string) bool {
	bare := func(line string) string { return strings.TrimPrefix(strings.TrimSuffix(line, "\r"), "\ufeff") }
	return slices.EqualFunc(a, b, func(x, y string) bool { return bare(x) == bare(y) })
}
