package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Changes compares the function around a finding, as it was last verified, with
// what it is now. The hunks' numbers count from the start of the excerpts.
func (t *Tracker) Changes(f model.Finding) []model.Hunk {
	before := excerpt(f.Verified).doc.lines
	after := excerpt(f.Anchor).doc.lines
	if f.Placement == model.Outdated {
		before = f.Verified.Text
		after = nil
	}
	if p := t.pairWith(f.Verified.Snapshot); p != nil {
		if was, is, ok := p.functions(f); ok {
			before = was.text()
			after = is.text()
		}
	}
	return diff.Hunks(joined(before), joined(after), diff.Context)
}

// functions locates a finding's function in both snapshots.
func (p *snapshotPair) functions(f model.Finding) (was, is location, ok bool) {
	aligned, _ := p.follow(f.Verified.Path, model.Right)
	// What became of a deletion shows on the right side.
	if f.Verified.Side == model.Left || f.Verified.Line == 0 {
		was = location{aligned.before, span{0, len(aligned.before.lines)}}
		is = location{aligned.after, span{0, len(aligned.after.lines)}}
		return was, is, aligned.before.whole()
	}
	at, ok := aligned.before.span(f.Verified.StartLine, f.Verified.Line)
	if !ok || !aligned.before.whole() || !aligned.after.whole() {
		return was, is, false
	}
	scope := aligned.before.scope(at)
	old, now := aligned.widen(aligned.before.around(scope, diff.Context))
	was = location{aligned.before, old}
	is = location{aligned.after, now}
	if f.Placement == model.Outdated {
		return was, is, true
	}
	doc := p.now.doc(f.Anchor.Path, model.Right)
	at, ok = doc.span(f.Anchor.StartLine, f.Anchor.Line)
	movedAway := doc != is.doc || at.from < now.from || at.to > now.to
	if ok && movedAway {
		was = location{aligned.before, scope}
		is = location{doc, doc.scope(at)}
	}
	return was, is, ok
}

func joined(lines []string) []byte {
	if len(lines) == 0 {
		return nil
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}
