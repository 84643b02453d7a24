package diffview

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

// hiddenLines is what a fold row stands for: one move, or neighbouring lines
// that were reformatted, or that follow the same rename.
type hiddenLines struct {
	fold        folds.Fold // the first of them
	lines       []*model.Line
	left, right span
}

func (h *hiddenLines) add(lines ...*model.Line) {
	h.lines = append(h.lines, lines...)
	for _, line := range lines {
		h.left.include(line.Old)
		h.right.include(line.New)
	}
}

func (h *hiddenLines) holds(side model.Side, line int) bool {
	at := span{side, line, line}
	return line > 0 && (h.left.overlaps(at) || h.right.overlaps(at))
}

// joins reports whether a fold that comes next can share the row.
func (h *hiddenLines) joins(next folds.Fold) bool {
	sameNames := h.fold.From == next.From && h.fold.To == next.To
	return next.Kind != folds.Moved && next.Kind == h.fold.Kind && sameNames
}

func (s span) overlaps(other span) bool {
	return s.side == other.side && s.first <= other.last && s.last >= other.first
}

// closedFold is the fold that hides a changed line, if one does.
func (l *layout) closedFold(line model.Line) (folds.Fold, bool) {
	side := model.Right
	if line.Deleted() {
		side = model.Left
	}
	fold, ok := l.file.foldable.FoldAt(side, line.Number(side))
	if !ok || l.NoFolds {
		return fold, false
	}
	return fold, !slices.ContainsFunc(l.file.unfolded, span{side, fold.Start, fold.End}.overlaps)
}

func (l *layout) shows(line model.Line) bool {
	_, closed := l.closedFold(line)
	return !closed
}

// change adds the rows of some deleted lines and of those added in their place.
func (l *layout) change(rows []row, deleted, added []model.Line) []row {
	if l.file.newSideOnly {
		for i := range deleted {
			if l.file.hasBlockOnOld(deleted[i].Old) {
				rows = append(rows, row{kind: deletedRow, old: &deleted[i]})
			}
		}
		deleted = nil
	}
	for len(deleted)+len(added) > 0 {
		rows, deleted = l.hideLeading(rows, deleted)
		rows, added = l.hideLeading(rows, added)
		before := leading(deleted, l.shows)
		after := leading(added, l.shows)
		if len(before) < len(deleted) && allBlank(before) {
			after = nil // the added lines replace those beyond the fold, if any
		}
		if l.HideWhitespace {
			rows = appendIgnoringSpace(rows, before, after, l.Split)
		} else {
			rows = appendChange(rows, before, after, l.Split)
		}
		deleted = deleted[len(before):]
		added = added[len(after):]
	}
	return rows
}

func allBlank(lines []model.Line) bool {
	return !slices.ContainsFunc(lines, func(l model.Line) bool { return strings.TrimSpace(l.Text) != "" })
}

func (f *file) hasBlockOnOld(line int) bool {
	return slices.ContainsFunc(f.blocks, func(b Block) bool { return spanOf(b.Anchor).overlaps(span{model.Left, line, line}) })
}

// hideLeading adds rows for the folds that the lines begin with, and returns the rest.
func (l *layout) hideLeading(rows []row, lines []model.Line) ([]row, []model.Line) {
	for len(lines) > 0 {
		fold, closed := l.closedFold(lines[0])
		if !closed {
			break
		}
		hidden := l.lastHidden(rows)
		if hidden == nil || !hidden.joins(fold) {
			hidden = &hiddenLines{fold: fold, left: span{side: model.Left}, right: span{side: model.Right}}
			rows = append(rows, row{kind: foldRow, index: int32(len(l.file.hidden))})
			l.file.hidden = append(l.file.hidden, hidden)
		}
		count := min(fold.End-lines[0].Number(fold.Side)+1, len(lines))
		for i := range count {
			hidden.add(&lines[i])
		}
		lines = lines[count:]
	}
	return rows, lines
}

// lastHidden is what the last of the rows stands for, or nil if it is no fold.
func (l *layout) lastHidden(rows []row) *hiddenLines {
	if len(rows) == 0 || rows[len(rows)-1].kind != foldRow {
		return nil
	}
	return l.file.hidden[rows[len(rows)-1].index]
}

// hideWhole turns a hunk that is all one rename, or all formatting, into a
// single row, which it shares with such hunks before it. It reports whether it did.
func (l *layout) hideWhole(h model.Hunk, rows []row) bool {
	first := slices.IndexFunc(rows, func(r row) bool { return r.kind == foldRow })
	if first < 0 || l.wanted(h) || l.askedNear(h) {
		return false
	}
	own := l.file.hidden[rows[first].index]
	for _, r := range rows {
		alike := r.kind == foldRow && own.joins(l.file.hidden[r.index].fold)
		if r.kind != sameRow && !alike {
			return false
		}
	}
	beforeGap := l.rows
	if last := len(l.rows) - 1; last >= 0 && l.rows[last].kind == gapRow {
		beforeGap = l.rows[:last]
	}
	shared := l.lastHidden(beforeGap)
	if shared != nil && shared.joins(own.fold) {
		l.rows = beforeGap
	} else {
		shared = own
		*own = hiddenLines{fold: own.fold, left: span{side: model.Left}, right: span{side: model.Right}}
		l.rows = append(l.rows, row{kind: foldRow, index: rows[first].index, startsHunk: true})
	}
	for i := range h.Lines {
		shared.add(&h.Lines[i])
	}
	return true
}

// askedNear reports whether the user has opened any line of a hunk, or next to it.
func (l *layout) askedNear(h model.Hunk) bool {
	before := span{model.Left, h.OldStart, h.OldStart + h.OldLines - 1}
	after := span{model.Right, h.NewStart, h.NewStart + h.NewLines - 1}
	around := span{model.Right, after.first - 1, after.last + 1}
	unfolded := slices.ContainsFunc(l.file.unfolded, func(s span) bool { return s.overlaps(before) || s.overlaps(after) })
	return unfolded || slices.ContainsFunc(l.open, around.overlaps)
}

// withOrigins puts, above the lines that were edited as they moved, what they were.
func (l *layout) withOrigins(h model.Hunk, rows []row) []row {
	edits := l.file.found.Edits
	if len(edits) == 0 || l.NoFolds || l.file.newSideOnly {
		return rows
	}
	all := make([]row, 0, len(rows))
	addUpTo := func(line int) {
		for ; l.nextEdit < len(edits) && edits[l.nextEdit].New.Start <= line; l.nextEdit++ {
			all = append(all, l.originRows(l.nextEdit, rows)...)
		}
	}
	for i := range rows {
		if rows[i].kind == foldRow {
			addUpTo(l.file.hidden[rows[i].index].right.first)
		} else {
			addUpTo(rows[i].number(model.Right))
		}
		all = append(all, rows[i])
	}
	addUpTo(h.NewStart + h.NewLines)
	return all
}

// originRows returns an edit's old lines, and pairs them with its new ones
// among the rows, so that the words that differ are marked.
func (l *layout) originRows(index int, rows []row) []row {
	edit := l.file.found.Edits[index]
	origins := make([]row, len(edit.Origin))
	for i := range origins {
		origins[i] = row{kind: originRow, index: int32(index), old: &edit.Origin[i]}
		l.largest = max(l.largest, edit.Origin[i].Old)
	}
	for i, r := range rows {
		nth := r.number(model.Right) - edit.New.Start
		paired := r.within(span{model.Right, edit.New.Start, edit.New.End}) && nth < len(origins)
		if paired && r.line(model.Left) == nil {
			origins[nth].new = r.new
			rows[i].kind = addedRow
			rows[i].old = origins[nth].old
		}
	}
	return origins
}
