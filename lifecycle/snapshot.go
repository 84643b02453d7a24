package lifecycle

import (
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// contextLines is how many lines an anchor keeps on each side of its own.
const contextLines = 5

// A Snapshot is a change at one head, with the code on both of its sides.
type Snapshot struct {
	Key    string       // Change.Key()
	Change model.Change // with its hunks loaded
	// Content returns a file by its File.Path. Where it is nil or reports false,
	// as for a patch, only the lines in the hunks are known. It may also answer
	// for files outside the change.
	Content func(path string, side model.Side) ([]byte, bool)
}

// AnchorAt anchors lines start to line of a file. A line of 0 means the whole
// file, and a start of 0 means one line. Lines may be in a file that the change
// does not touch, and are then on the right side. The error says why there is no
// such place.
func AnchorAt(s Snapshot, path string, side model.Side, start, line int) (model.Anchor, model.Placement, error) {
	return Anchorer(s)(path, side, start, line)
}

// An AnchorFunc is AnchorAt on one snapshot.
type AnchorFunc func(path string, side model.Side, start, line int) (model.Anchor, model.Placement, error)

// Anchorer is for making many anchors: a run of them in one file reads it once.
// The result is for one goroutine at a time.
func Anchorer(s Snapshot) AnchorFunc {
	var last *document
	read := func(file model.File, side model.Side) *document {
		if last == nil || last.path != file.Path || last.side != side {
			last = s.read(file, side)
		}
		return last
	}
	return func(path string, side model.Side, start, line int) (model.Anchor, model.Placement, error) {
		return s.anchorAt(read, path, side, start, line)
	}
}

func (s Snapshot) anchorAt(read func(model.File, model.Side) *document, path string, side model.Side, start, line int) (model.Anchor, model.Placement, error) {
	if start == 0 {
		start = line
	}
	switch {
	case side != model.Left && side != model.Right:
		return model.Anchor{}, "", fmt.Errorf("side %q is neither LEFT nor RIGHT", side)
	case start < 0 || line < 0:
		return model.Anchor{}, "", fmt.Errorf("line %d does not exist: lines count from 1", min(start, line))
	case line == 0 && start > 0:
		return model.Anchor{}, "", fmt.Errorf("the range that starts at line %d needs a last line", start)
	case start > line:
		return model.Anchor{}, "", fmt.Errorf("the range starts at line %d, after its last line %d", start, line)
	}
	file, changed := s.Change.File(path)
	if !changed {
		var readable bool
		file, readable = s.unchangedFile(path)
		if !readable || line == 0 {
			return model.Anchor{}, "", s.missingFile(path)
		}
		side = model.Right
	}
	if line == 0 {
		return wholeFile(s.Key, file), model.WholeFile, nil
	}
	if err := hasLines(file, side); err != nil {
		return model.Anchor{}, "", err
	}
	doc := read(file, side)
	at, ok := doc.span(start, line)
	switch {
	case ok:
		anchor, placement := placeInHunks(file, doc.anchor(s.Key, at))
		return anchor, placement, nil
	case doc.whole():
		return model.Anchor{}, "", fmt.Errorf("%q has no line %d on the %s side: it ends at line %d", path, line, side, len(doc.lines))
	}
	return model.Anchor{}, "", fmt.Errorf("line %d of %q is outside the hunks, and the rest of the file is not available", line, path)
}

// unchangedFile stands for a file outside the change, if that can be read as text.
func (s Snapshot) unchangedFile(path string) (file model.File, readable bool) {
	if s.Content == nil {
		return model.File{}, false
	}
	content, ok := s.Content(path, model.Right)
	return model.File{Path: path, Status: model.Modified}, ok && !diff.IsBinary(content)
}

func (s Snapshot) missingFile(path string) error {
	i := slices.IndexFunc(s.Change.Files, func(f model.File) bool { return f.OldPath == path && f.Status == model.Renamed })
	if i >= 0 {
		return fmt.Errorf("%q was renamed: use its new name, %q", path, s.Change.Files[i].Path)
	}
	return fmt.Errorf("%q is not among the changed files; `gh grippy diff` lists them", path)
}

func hasLines(file model.File, side model.Side) error {
	switch {
	case file.Binary:
		return fmt.Errorf("%q is binary and has no lines: comment on the whole file", file.Path)
	case !file.Exists(side):
		return fmt.Errorf("%q was %s, so it has no lines on the %s side", file.Path, file.Status, side)
	}
	return nil
}

func wholeFile(key string, file model.File) model.Anchor {
	return model.Anchor{Path: file.Path, Side: model.Right, Snapshot: key, Scope: fileDigest(file)}
}

// placeInHunks relates an anchor to its file's hunks. It is Inline only when one hunk
// holds all of it, as code hosts demand.
func placeInHunks(file model.File, a model.Anchor) (model.Anchor, model.Placement) {
	placement := model.OffDiff
	deleted := func(l model.Line) bool { return l.Deleted() && l.Old >= a.StartLine && l.Old <= a.Line }
	for _, h := range file.Hunks {
		if h.Holds(a.Side, a.StartLine) && h.Holds(a.Side, a.Line) {
			placement = model.Inline
		}
		if a.Side == model.Left && h.OldStart <= a.Line && h.OldStart+h.OldLines > a.StartLine {
			a.Deleted = a.Deleted || slices.ContainsFunc(h.Lines, deleted)
		}
	}
	return a, placement
}
