package lifecycle

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// A snapshotPair matches the files of an earlier snapshot with the current ones.
type snapshotPair struct {
	then, now *snapshotIndex
	// successors pairs each earlier path with its current one, and
	// predecessors is the reverse.
	successors, predecessors map[string]string
	alignments               map[docKey]*alignment // by current path
}

func newSnapshotPair(then, now *snapshotIndex) *snapshotPair {
	p := &snapshotPair{then, now, map[string]string{}, map[string]string{}, map[docKey]*alignment{}}
	// The surer pairings claim their files first.
	for _, find := range []func(model.File) (string, bool){p.sameName, p.sameOrigin, p.sameBlob(), p.sameLines, p.nowDeleted} {
		for _, old := range then.Change.Files {
			if _, paired := p.successors[old.Path]; paired {
				continue
			}
			if path, ok := find(old); ok && p.unclaimed(path) {
				p.successors[old.Path] = path
				p.predecessors[path] = old.Path
			}
		}
	}
	return p
}

func (p *snapshotPair) unclaimed(path string) bool {
	_, claimed := p.predecessors[path]
	return !claimed
}

func (p *snapshotPair) sameName(old model.File) (string, bool) {
	file, ok := p.now.files[old.Path]
	return file.Path, ok && !newlyDeleted(old, file)
}

func newlyDeleted(old, file model.File) bool {
	return old.Exists(model.Right) && !file.Exists(model.Right)
}

func (p *snapshotPair) sameOrigin(old model.File) (string, bool) {
	name, inBase := baseName(old)
	file, ok := p.now.byBase[name]
	return file.Path, inBase && ok && !newlyDeleted(old, file)
}

func (p *snapshotPair) sameBlob() func(model.File) (string, bool) {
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
func (p *snapshotPair) sameLines(old model.File) (string, bool) {
	added := addedDigests(old)
	hits := p.now.rankFiles(model.Right, added, func(f model.File) bool { return p.unclaimed(f.Path) })
	tied := len(hits) > 1 && hits[1].lines == hits[0].lines
	if len(hits) == 0 || tied {
		return "", false
	}
	return hits[0].path, hits[0].lines > 1 && 2*hits[0].lines >= len(added)
}

func (p *snapshotPair) nowDeleted(old model.File) (string, bool) {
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
				sums = append(sums, emptyDigest.addText(l.Text))
			}
		}
	}
	slices.Sort(sums)
	return slices.Compact(sums)
}

// successor names the file that holds one side of an earlier one. A file that
// left the change is back under its name in the base.
func (p *snapshotPair) successor(path string, side model.Side) string {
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

// align compares a current file with what it was: its earlier self or, if it is
// new to the change, its version in the base.
func (p *snapshotPair) align(path string, side model.Side) *alignment {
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

// follow compares an earlier file with its successor. Where a file left the
// change and cannot be read, what it was in the earlier base stands in for it,
// and exact is false unless that is still the base.
func (p *snapshotPair) follow(path string, side model.Side) (a *alignment, exact bool) {
	next := p.successor(path, side)
	before := p.then.doc(path, side)
	after := p.now.doc(next, side)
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
func (p *snapshotPair) untouched(file model.File, side model.Side) bool {
	earlier, ok := p.predecessors[file.Path]
	return ok && file.Blob(side) != "" && p.then.files[earlier].Blob(side) == file.Blob(side)
}

// sameScope reports whether no edit touches an anchor's function, as it was or
// as it is at a location.
func (p *snapshotPair) sameScope(a model.Anchor, at location) bool {
	aligned, _ := p.follow(a.Path, a.Side)
	was, ok := aligned.before.span(a.StartLine, a.Line)
	if !ok || aligned.after != at.doc {
		return false
	}
	old := location{aligned.before, aligned.before.scope(was)}
	now := location{at.doc, at.doc.scope(at.span)}
	shift := at.from - was.from
	return now.doc.holds(old.from+shift, old.digests()) && old.doc.holds(now.from-shift, now.digests())
}
