package lifecycle

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// A passage is the way from an earlier snapshot to the current one.
type passage struct {
	then, now *state
	// successors pairs each earlier path with its current one, and
	// predecessors is the reverse.
	successors, predecessors map[string]string
	alignments               map[docKey]*alignment // by current path
}

func newPassage(then, now *state) *passage {
	p := &passage{then, now, map[string]string{}, map[string]string{}, map[docKey]*alignment{}}
	// The surer pairings claim their files first.
	for _, find := range []func(model.File) (string, bool){p.sameName, p.sameOrigin, p.sameBlob(), p.sameLines, p.nowDeleted} {
		for _, old := range then.Change.Files {
			if _, paired := p.successors[old.Path]; paired {
				continue
			}
			if path, ok := find(old); ok && p.unclaimed(path) {
				p.successors[old.Path], p.predecessors[path] = path, old.Path
			}
		}
	}
	return p
}

func (p *passage) unclaimed(path string) bool {
	_, claimed := p.predecessors[path]
	return !claimed
}

func (p *passage) sameName(old model.File) (string, bool) {
	file, ok := p.now.files[old.Path]
	return file.Path, ok && (file.Exists(model.Right) || !old.Exists(model.Right))
}

func (p *passage) sameOrigin(old model.File) (string, bool) {
	name, inBase := baseName(old)
	file, ok := p.now.byBase[name]
	return file.Path, inBase && ok && (file.Exists(model.Right) || !old.Exists(model.Right))
}

func (p *passage) sameBlob() func(model.File) (string, bool) {
	paths := map[string][]string{}
	for _, f := range p.now.Change.Files {
		if _, known := p.then.files[f.Path]; !known && f.NewBlob != "" {
			paths[f.NewBlob] = append(paths[f.NewBlob], f.Path)
		}
	}
	return func(old model.File) (string, bool) {
		if same := paths[old.NewBlob]; len(same) == 1 {
			return same[0], true
		}
		return "", false
	}
}

// sameLines follows a file that was renamed and edited: one file that is new to
// the change shows half of the lines that it added.
func (p *passage) sameLines(old model.File) (string, bool) {
	added := addedDigests(old)
	leads := p.now.leads(model.Right, added, func(f model.File) bool { return p.unclaimed(f.Path) })
	if len(leads) == 0 || len(leads) > 1 && leads[1].lines == leads[0].lines {
		return "", false
	}
	return leads[0].path, leads[0].lines > 1 && 2*leads[0].lines >= len(added)
}

func (p *passage) nowDeleted(old model.File) (string, bool) {
	name, inBase := baseName(old)
	file, ok := p.now.byBase[name]
	return file.Path, inBase && ok
}

// addedDigests lists the distinct lines with any letters that a file adds.
func addedDigests(file model.File) []digest {
	var sums []digest
	for _, h := range file.Hunks {
		for _, l := range h.Lines {
			if l.Added() && letters(l.Text) > 0 {
				sums = append(sums, blank.addText(l.Text))
			}
		}
	}
	slices.Sort(sums)
	return slices.Compact(sums)
}

// successor names the file that holds one side of an earlier one. A file that
// left the change is back under its name in the base.
func (p *passage) successor(path string, side model.Side) string {
	old, wasChanged := p.then.files[path]
	name := cmp.Or(old.OldPath, path)
	if file, ok := p.now.byBase[name]; ok && (side == model.Left || !wasChanged) {
		return file.Path
	}
	if next, ok := p.successors[path]; ok {
		return next
	}
	if old.Status == model.Renamed {
		return name
	}
	return path
}

// align sets a current file against what it was: its earlier self or, if it is
// new to the change, its version in the base.
func (p *passage) align(path string, side model.Side) *alignment {
	key := docKey{path, side}
	if p.alignments[key] == nil {
		before := p.now.doc(path, model.Left)
		if earlier, ok := p.predecessors[path]; ok {
			before = p.then.doc(earlier, side)
		}
		p.alignments[key] = newAlignment(before, p.now.doc(path, side))
	}
	return p.alignments[key]
}

// follow sets an earlier file against its successor. Where a file left the
// change and cannot be read, what it was in the earlier base stands in for it,
// and exact is false unless that is still the base.
func (p *passage) follow(path string, side model.Side) (a *alignment, exact bool) {
	next := p.successor(path, side)
	before, after := p.then.doc(path, side), p.now.doc(next, side)
	exact = true
	if _, changed := p.now.files[next]; !changed && len(after.lines) == 0 {
		base := p.then.doc(path, model.Left)
		after = &document{path: next, side: side, lines: base.lines, numbers: base.numbers}
		exact = p.then.Change.Base == p.now.Change.Base
	}
	key := docKey{next, side}
	if known := p.alignments[key]; known == nil || known.before != before {
		p.alignments[key] = newAlignment(before, after)
	}
	return p.alignments[key], exact
}

// untouched reports whether the push is known to have left a file as it was.
func (p *passage) untouched(file model.File, side model.Side) bool {
	earlier, ok := p.predecessors[file.Path]
	return ok && file.Blob(side) != "" && p.then.files[earlier].Blob(side) == file.Blob(side)
}

// sameScope reports whether no edit touches an anchor's function, as it was or
// as it is at a site.
func (p *passage) sameScope(a model.Anchor, at site) bool {
	aligned, _ := p.follow(a.Path, a.Side)
	was, ok := aligned.before.span(a.StartLine, a.Line)
	if !ok || aligned.after != at.doc {
		return false
	}
	old, now := aligned.before.scope(was), at.doc.scope(at.span)
	return at.doc.holds(at.from-(was.from-old.from), site{aligned.before, old}.digests()) &&
		aligned.before.holds(was.from-(at.from-now.from), site{at.doc, now}.digests())
}
