package folds

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Code reaches beyond a change's hunks. With less of it, less is folded.
type Code struct {
	// Content gives one side of a changed file. It may be nil.
	Content func(context.Context, model.File, model.Side) ([]byte, error)
	// BaseHas reports whether a name occurs anywhere in the base. It may be nil.
	BaseHas func(ctx context.Context, name string) (bool, error)
}

// The search for moves may compare so many pairs of lines, and so many more for
// each changed line.
const (
	baseEffort    = 100_000
	effortPerLine = 8
)

// maxChangedLines keeps the memory of a search to a part of what the change takes.
const maxChangedLines = 1_000_000

// A finder holds a change's deleted and added lines, each in the change's order.
type finder struct {
	code        Code
	left, right []line
	blocks      []block
	station     int32
	// effort is how many comparisons are left.
	effort int
	edits  []Edit
	// renames holds each renaming that was met.
	renames []rename
}

// Find folds a loaded change. If that is huge, or the search for moves takes too
// long, it folds nothing. Its only error is that of ctx.
func Find(ctx context.Context, change model.Change, code Code) (Change, error) {
	plain := make(Change, len(change.Files))
	var added, deleted int
	for _, file := range change.Files {
		additions, deletions := diff.Count(file.Hunks)
		plain[file.Path] = File{ToRead: additions + deletions}
		added += additions
		deleted += deletions
	}
	if added+deleted > maxChangedLines {
		return plain, nil
	}
	f := &finder{
		code: code, left: make([]line, 0, deleted), right: make([]line, 0, added),
		effort: baseEffort + effortPerLine*(added+deleted),
	}
	for _, file := range change.Files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.scan(ctx, file)
	}
	f.foldFormattedBlocks()
	f.pairMoves()
	if f.effort < 0 {
		return plain, nil
	}
	f.judgeMoves()
	f.foldBridges(f.left, f.right, model.Right)
	f.foldBridges(f.right, f.left, model.Left)
	f.foldFormattedParts()
	f.foldRenames(ctx)
	f.foldBlankLines()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f.collect(plain), nil
}

func (f *finder) fileOf(l *line) *source { return f.blocks[l.block].file }

// collect adds the lines' fates to the plain change.
func (f *finder) collect(change Change) Change {
	f.collectSide(change, model.Left, f.left, f.right)
	f.collectSide(change, model.Right, f.right, f.left)
	for _, edit := range f.edits {
		file := change[edit.New.Path]
		file.Edits = append(file.Edits, edit)
		change[edit.New.Path] = file
	}
	return change
}

func (f *finder) collectSide(change Change, side model.Side, lines, others []line) {
	for start, end := 0, 0; start < len(lines); start = end {
		first := &lines[start]
		end = start + 1
		if first.fate == shown {
			continue
		}
		for end < len(lines) && f.inOneFold(&lines[end-1], &lines[end], others) {
			end++
		}
		fold := Fold{Kind: Format, Side: side, Start: first.Number(side), End: lines[end-1].Number(side)}
		switch first.fate {
		case moved, bridged, reordered:
			other := &others[first.partner]
			fold.Kind = Moved
			number := numberOf(other.Line)
			if first.fate == bridged {
				number++
			}
			fold.Other = Place{f.fileOf(other).Path, number, number + end - start - 1}
		case renamed:
			fold.Kind = Rename
			fold.From, fold.To = f.renames[first.partner].from, f.renames[first.partner].to
		}
		file := change[f.fileOf(first).Path]
		if first.fate == reordered {
			file.Reordered = append(file.Reordered, fold)
		} else {
			file.Folds = append(file.Folds, fold)
			file.ToRead -= fold.Lines()
		}
		change[f.fileOf(first).Path] = file
	}
}

func (f *finder) inOneFold(above, below *line, others []line) bool {
	if above.block != below.block || above.fate != below.fate {
		return false
	}
	switch above.fate {
	case moved, reordered:
		return below.partner == above.partner+1 && others[above.partner].block == others[below.partner].block
	case renamed:
		return above.partner == below.partner
	}
	return true
}
