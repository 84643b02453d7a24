package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Changes sets the function around a finding, as it was last verified, against
// what it is now. The hunks' numbers count from the start of the excerpts.
func (t *Tracker) Changes(f model.Finding) []model.Hunk {
	before, after := excerpt(f.Verified).doc.lines, excerpt(f.Anchor).doc.lines
	if f.Placement == model.Outdated {
		before, after = f.Verified.Text, nil
	}
	if p := t.passage(f.Verified.Snapshot); p != nil {
		if was, is, ok := p.functions(f); ok {
			before, after = was.text(), is.text()
		}
	}
	return diff.Hunks(joined(before), joined(after), diff.Context)
}

func (p *passage) functions(f model.Finding) (was, is site, ok bool) {
	aligned, _ := p.follow(f.Verified.Path, model.Right)
	// What became of a deletion shows on the right side.
	if f.Verified.Side == model.Left || f.Verified.Line == 0 {
		return site{aligned.before, span{0, len(aligned.before.lines)}}, site{aligned.after, span{0, len(aligned.after.lines)}}, aligned.before.whole()
	}
	at, ok := aligned.before.span(f.Verified.StartLine, f.Verified.Line)
	if !ok || !aligned.before.whole() || !aligned.after.whole() {
		return was, is, false
	}
	scope := aligned.before.scope(at)
	old, now := aligned.widen(aligned.before.around(scope, diff.Context))
	was, is = site{aligned.before, old}, site{aligned.after, now}
	if f.Placement == model.Outdated {
		return was, is, true
	}
	doc := p.now.doc(f.Anchor.Path, model.Right)
	if at, ok = doc.span(f.Anchor.StartLine, f.Anchor.Line); ok && (doc != is.doc || at.from < now.from || at.to > now.to) {
		was, is = site{aligned.before, scope}, site{doc, doc.scope(at)}
	}
	return was, is, ok
}

func joined(lines []string) []byte {
	if len(lines) == 0 {
		return nil
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}
