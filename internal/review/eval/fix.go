package eval

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Fix is a case's change with one of its defects mended.
type Fix struct {
	defect  Label
	subject review.Subject
	// place is where the defect was and what the fix wrote, as lines of subject.
	place Label
}

// AddFix pairs a defect with the files that mend it, which replace those at the head.
func (c *Case) AddFix(ctx context.Context, defect Label, files source.MemoryTree) error {
	if len(defect.Words) == 0 {
		return errors.New("it has no words to know the right reason by")
	}
	fix := Fix{defect: defect, subject: c.Subject}
	faulty := c.Subject.Snapshot
	change := faulty.Change
	change.Files = slices.Clone(change.Files)
	edits := map[string][]diff.Edit{}
	bases := source.MemoryTree{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		head, err := c.Subject.Tree.Read(ctx, path)
		file, changed := change.File(path)
		bases[path] = head
		switch {
		case changed:
			bases[path], _ = faulty.Content(path, model.Left) // nothing, if the change adds it
		case err != nil:
			file = model.File{Path: path, Status: model.Added}
		default:
			file = model.File{Path: path, Status: model.Modified}
		}
		change.Files = withFile(change.Files, file, bases[path], files[path])
		edits[path] = diff.Edits(diff.SplitLines(head), diff.SplitLines(files[path]))
	}

	fix.place = defect.after(edits)
	for path, made := range edits {
		for _, edit := range made {
			fix.place.Also = append(fix.place.Also, Label{Path: path, StartLine: edit.NewStart + 1, Line: edit.NewEnd})
		}
	}
	if !hasChangedLine(change, fix.place) {
		return errors.New("its fix undoes the faulty lines, which leaves nothing to be wrong about")
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, fixed := files[path]
		if !fixed {
			return faulty.Content(path, side)
		}
		if side == model.Left {
			text = bases[path]
		}
		return text, true
	}
	fix.subject.Snapshot = lifecycle.Snapshot{Key: change.Key(), Change: change, Content: content}
	fix.subject.Tree = overlay{c.Subject.Tree, files}
	c.Fixes = append(c.Fixes, fix)
	return nil
}

// withFile gives a file of a change new sides, or drops it if they are the same.
func withFile(files []model.File, f model.File, before, after []byte) []model.File {
	f.Hunks = diff.Hunks(before, after, diff.Context)
	f.Additions, f.Deletions = diff.Count(f.Hunks)
	f.NewBlob = diff.BlobID(after)
	at := slices.IndexFunc(files, func(other model.File) bool { return other.Path == f.Path })
	if at < 0 {
		files = append(files, f)
	} else {
		files[at] = f
	}
	return slices.DeleteFunc(files, func(other model.File) bool { return other.Path == f.Path && len(f.Hunks) == 0 })
}

// after moves a label to where edits, by path, leave its lines or what replaces them.
func (l Label) after(edits map[string][]diff.Edit) Label {
	moved := l
	moved.Also = nil
	for _, other := range l.Also {
		moved.Also = append(moved.Also, other.after(edits))
	}
	if l.Deleted {
		return moved
	}
	for _, edit := range edits[l.Path] {
		if l.StartLine > edit.OldStart {
			moved.StartLine = l.StartLine + edit.NewEnd - edit.OldEnd
			if l.StartLine <= edit.OldEnd {
				moved.StartLine = edit.NewStart + 1
			}
		}
		if l.Line > edit.OldStart {
			moved.Line = max(l.Line, edit.OldEnd) + edit.NewEnd - edit.OldEnd
		}
	}
	return moved
}

// hasChangedLine reports whether a comment on every changed line would hit l.
func hasChangedLine(change model.Change, l Label) bool {
	return slices.ContainsFunc(changedPlaces(change), l.holds)
}

func changedPlaces(change model.Change) []model.Anchor {
	var places []model.Anchor
	for _, f := range change.Files {
		for _, hunk := range f.Hunks {
			for _, line := range hunk.Lines {
				switch {
				case line.Added():
					places = append(places, model.Anchor{Path: f.Path, Side: model.Right, StartLine: line.New, Line: line.New})
				case line.Deleted():
					places = append(places, model.Anchor{Path: f.Path, Side: model.Left, StartLine: line.Old, Line: line.Old})
				}
			}
		}
	}
	return places
}

// An overlay is a tree with some of its files replaced or added.
type overlay struct {
	source.Tree
	files source.MemoryTree
}

func (o overlay) Paths(ctx context.Context) ([]string, error) {
	paths, err := o.Tree.Paths(ctx)
	paths = slices.AppendSeq(slices.Clone(paths), maps.Keys(o.files))
	slices.Sort(paths)
	return slices.Compact(paths), err
}

func (o overlay) Read(ctx context.Context, path string) ([]byte, error) {
	if text, replaced := o.files[path]; replaced {
		return text, nil
	}
	return o.Tree.Read(ctx, path)
}

func (o overlay) Search(ctx context.Context, pattern source.Pattern, found func(path string) error) error {
	if err := o.files.Search(ctx, pattern, found); err != nil {
		return err
	}
	return o.Tree.Search(ctx, pattern, func(path string) error {
		if _, replaced := o.files[path]; replaced {
			return nil
		}
		return found(path)
	})
}
