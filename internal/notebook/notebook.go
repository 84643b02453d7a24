// Package notebook shows the change to a Jupyter notebook as a change to its
// cells' source, without outputs. It is pure.
package notebook

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const contextLines = 3

// Is reports whether a file is named like a notebook.
func Is(file string) bool { return strings.EqualFold(path.Ext(file), ".ipynb") }

// Source returns a notebook's file with hunks of its cells' source. before and
// after are the whole JSON, on the sides where the file exists.
//
// Every line keeps the number of the JSON line that holds it, inside one of the
// file's own hunks, so a comment needs no translating. Within a hunk the
// numbers have no gaps, but repeat where one JSON line holds several lines. A
// change to outputs alone leaves no hunks.
func Source(file model.File, before, after []byte) (model.File, error) {
	var sides [2][]line
	for i, side := range []model.Side{model.Left, model.Right} {
		if !file.Exists(side) {
			continue
		}
		var err error
		sides[i], err = readCells([][]byte{before, after}[i])
		if err != nil {
			return file, fmt.Errorf("read the cells of %s: %w", file.Path, err)
		}
	}
	var hunks []model.Hunk
	for _, hunk := range file.Hunks {
		rows := compare(linesIn(sides[0], hunk.OldStart, hunk.OldLines), linesIn(sides[1], hunk.NewStart, hunk.NewLines))
		hunks = append(hunks, hunksOf(rows, hunk)...)
	}
	file.Hunks = hunks
	file.Additions, file.Deletions = diff.Count(hunks)
	return file, nil
}

func linesIn(lines []line, start, count int) []line {
	byNumber := func(l line, number int) int { return cmp.Compare(l.number, number) }
	first, _ := slices.BinarySearchFunc(lines, start, byNumber)
	end, _ := slices.BinarySearchFunc(lines, start+count, byNumber)
	return lines[first:end]
}

// A row is a line of the diff, and the cell that it is in.
type row struct {
	model.Line
	cell int
}

// compare returns the changed lines, with their context.
func compare(before, after []line) []row {
	var rows []row
	var shownTo int // in after
	addContext := func(start, end, shift int) {
		for i := max(start, shownTo); i < end; i++ {
			rows = append(rows, row{model.Line{Text: after[i].text, Old: before[i+shift].number, New: after[i].number}, after[i].cell})
		}
		shownTo = end
	}
	edits := diff.Edits(texts(before), texts(after))
	for i, edit := range edits {
		addContext(edit.NewStart-contextLines, edit.NewStart, edit.OldStart-edit.NewStart)
		for _, l := range before[edit.OldStart:edit.OldEnd] {
			rows = append(rows, row{model.Line{Text: l.text, Old: l.number}, l.cell})
		}
		for _, l := range after[edit.NewStart:edit.NewEnd] {
			rows = append(rows, row{model.Line{Text: l.text, New: l.number}, l.cell})
		}
		next := len(after)
		if i+1 < len(edits) {
			next = edits[i+1].NewStart
		}
		addContext(edit.NewEnd, min(next, edit.NewEnd+contextLines), edit.OldEnd-edit.NewEnd)
	}
	return rows
}

func texts(lines []line) []string {
	all := make([]string, len(lines))
	for i, l := range lines {
		all[i] = l.text
	}
	return all
}

// hunksOf starts a hunk wherever JSON lines are left out between two rows.
func hunksOf(rows []row, within model.Hunk) []model.Hunk {
	var hunks []model.Hunk
	lastOld := within.Above(model.Left)
	lastNew := within.Above(model.Right)
	for _, r := range rows {
		if len(hunks) == 0 || leavesGap(hunks[len(hunks)-1], r.Line) {
			hunks = append(hunks, model.Hunk{OldStart: lastOld, NewStart: lastNew, Section: fmt.Sprintf("cell %d", r.cell)})
		}
		hunk := &hunks[len(hunks)-1]
		hunk.Lines = append(hunk.Lines, r.Line)
		hunk.OldStart, hunk.OldLines = extend(hunk.OldStart, hunk.OldLines, r.Old)
		hunk.NewStart, hunk.NewLines = extend(hunk.NewStart, hunk.NewLines, r.New)
		lastOld = max(lastOld, r.Old)
		lastNew = max(lastNew, r.New)
	}
	return hunks
}

func leavesGap(hunk model.Hunk, next model.Line) bool {
	onLeft := hunk.OldLines > 0 && next.Old > hunk.OldStart+hunk.OldLines
	onRight := hunk.NewLines > 0 && next.New > hunk.NewStart+hunk.NewLines
	return onLeft || onRight
}

// extend grows one side of a hunk's header to hold a line, unless that is 0.
func extend(start, count, number int) (newStart, newCount int) {
	switch {
	case number == 0:
		return start, count
	case count == 0:
		return number, 1
	}
	return start, number - start + 1
}
