package diffview

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

// joinMoves gives one row to a move that only blank lines interrupt.
func (l *layout) joinMoves(rows []row) []row {
	if len(l.file.hidden) == 0 {
		return rows
	}
	joined := rows[:0]
	for _, r := range rows {
		if r.kind == foldRow {
			end := len(joined)
			for end > 0 && l.isIdleBlank(joined[end-1]) {
				end--
			}
			above, next := l.lastHidden(joined[:end]), l.file.hidden[r.index]
			if above != nil && above.takesIn(next, len(joined)-end) {
				above.join(joined[end:], next)
				joined = joined[:end]
				continue
			}
		}
		joined = append(joined, r)
	}
	return joined
}

// isIdleBlank reports whether a row is an unchanged blank line that nobody asked for.
func (l *layout) isIdleBlank(r row) bool {
	if r.kind != sameRow || r.old != r.new || strings.TrimSpace(r.new.Text) != "" {
		return false
	}
	isBlocksLine := func(b Block) bool { return r.within(spanOf(b.Anchor)) }
	return !slices.ContainsFunc(l.file.unfolded, r.within) && !slices.ContainsFunc(l.file.blocks, isBlocksLine)
}

// takesIn reports whether a move goes on in next, after so many unchanged lines.
func (h *hiddenLines) takesIn(next *hiddenLines, between int) bool {
	move := h.fold
	switch {
	case move.Kind != folds.Moved, next.fold.Side != move.Side:
		return false
	case next.fold.Kind != folds.Moved:
		isOneSided := next.left.last == 0 || next.right.last == 0
		return between == 0 && isOneSided && next.isBlank()
	}
	other := next.fold.Other
	return other.Path == move.Other.Path && other.Start-move.Other.Start == next.fold.Start-move.Start
}

func (h *hiddenLines) join(between []row, next *hiddenLines) {
	for _, r := range between {
		h.add(r.new)
	}
	h.add(next.lines...)
	if next.fold.Kind == folds.Moved {
		h.fold.End = next.fold.End
		h.fold.Other.End = next.fold.Other.End
	}
}

// isBlank reports whether every changed line is.
func (h *hiddenLines) isBlank() bool {
	return !slices.ContainsFunc(h.lines, func(l *model.Line) bool {
		return (l.Added() || l.Deleted()) && strings.TrimSpace(l.Text) != ""
	})
}
