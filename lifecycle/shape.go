package lifecycle

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// shapeOf digests a line without its names, so that renaming leaves it the same.
func shapeOf(line string) digest {
	sum := emptyDigest
	inName := false
	for _, r := range line {
		name := isNamePart(r)
		switch {
		case name && !inName:
			sum = sum.add('x')
		case !name && r > ' ':
			sum = sum.add(uint64(r))
		}
		inName = name
	}
	return sum
}

// addedByShape indexes the lines that a changed file adds.
func (s *snapshotIndex) addedByShape(file model.File) map[digest][]string {
	if s.shapes[file.Path] == nil {
		shapes := map[digest][]string{}
		for _, h := range file.Hunks {
			for _, l := range h.Lines {
				if l.Added() {
					shape := shapeOf(l.Text)
					shapes[shape] = append(shapes[shape], l.Text)
				}
			}
		}
		s.shapes[file.Path] = shapes
	}
	return s.shapes[file.Path]
}

// maxLinesScanned bounds the lines compared in search of one renamed line.
const maxLinesScanned = 2000

// renamedElsewhere reports whether the push wrote a line that is the anchor's
// key line but for a name or two. That is too little to place a finding
// by, and too much to call its code gone. Complete is unset when there were too
// many lines to compare them all.
func (s *search) renamedElsewhere() (found, complete bool) {
	if s.was.doc.side == model.Left {
		return false, true
	}
	line := s.was.text()[s.was.keyLine()]
	shape := shapeOf(line)
	ownNames := setOf(names(clip(line)))
	budget := maxLinesScanned
	renamed := func(other string) bool {
		// Splitting a line is slow, and most have too few of the names even as parts.
		if ownNames.shareIn(other) < alikeNearby || ownNames.dice(setOf(names(clip(other)))) < alikeNearby {
			return false
		}
		existed := s.pair != nil && len(s.pair.then.filesShowing(model.Right, emptyDigest.addText(other))) > 0
		return !existed
	}
	found = slices.ContainsFunc(s.now.Change.Files, func(file model.File) bool {
		if s.pair != nil && s.pair.untouched(file, model.Right) {
			return false
		}
		alike := s.now.addedByShape(file)[shape]
		compared := alike[:min(len(alike), max(budget, 0))]
		budget -= len(alike)
		return slices.ContainsFunc(compared, renamed)
	})
	return found, budget >= 0
}
