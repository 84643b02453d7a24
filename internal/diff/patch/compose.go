package patch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// A span is the part of the middle version of a file that a hunk shows: on its
// right side if it led to that version, on its left if it starts from it.
type span struct {
	from, to int
	side     model.Side
	hunk     model.Hunk
}

// compose returns the hunks that do what first and then second do, and false if
// they disagree about the version between them. The file itself is not needed:
// wherever hunks touch, together they show a stretch of all three versions.
func compose(first, second []model.Hunk) ([]model.Hunk, bool) {
	var spans []span
	for _, h := range first {
		from := h.Above(model.Right)
		spans = append(spans, span{from, from + h.NewLines, model.Right, h})
	}
	for _, h := range second {
		from := h.Above(model.Left)
		spans = append(spans, span{from, from + h.OldLines, model.Left, h})
	}
	slices.SortStableFunc(spans, func(a, b span) int { return a.from - b.from })

	var composed []model.Hunk
	var oldShift, newShift int // from the middle version's numbers
	for len(spans) > 0 {
		from, to := spans[0].from, spans[0].to
		n := 1
		for ; n < len(spans) && spans[n].from <= to; n++ {
			to = max(to, spans[n].to)
		}
		before, after, agree := rebuildEnds(spans[:n], from, to)
		if !agree || from+oldShift < 0 || from+newShift < 0 {
			return nil, false
		}
		for _, h := range diff.Hunks(before, after, diff.Context) {
			h.Section = cmp.Or(h.Section, spans[0].hunk.Section)
			composed = append(composed, shifted(h, from+oldShift, from+newShift))
		}
		oldShift += len(diff.SplitLines(before)) - (to - from)
		newShift += len(diff.SplitLines(after)) - (to - from)
		spans = spans[n:]
	}
	return composed, true
}

// rebuildEnds rebuilds the first and last versions of the lines that spans cover.
func rebuildEnds(spans []span, from, to int) (before, after []byte, agree bool) {
	lines := make([]string, to-from)
	hunks := map[model.Side][]model.Hunk{}
	for _, s := range spans {
		for _, l := range s.hunk.Lines {
			if number := l.Number(s.side); number != 0 {
				lines[number-1-from] = wholeLine(l)
			}
		}
		s.hunk.OldStart -= from
		s.hunk.NewStart -= from
		hunks[s.side] = append(hunks[s.side], s.hunk)
	}
	middle := []byte(strings.Join(lines, ""))
	before, revertErr := diff.Revert(middle, hunks[model.Right])
	after, applyErr := diff.Apply(middle, hunks[model.Left])
	return before, after, revertErr == nil && applyErr == nil
}

func wholeLine(l model.Line) string {
	if l.NoNewline {
		return l.Text
	}
	return l.Text + "\n"
}

// shifted renumbers a hunk in place.
func shifted(h model.Hunk, oldBy, newBy int) model.Hunk {
	h.OldStart += oldBy
	h.NewStart += newBy
	for i, l := range h.Lines {
		if !l.Added() {
			h.Lines[i].Old += oldBy
		}
		if !l.Deleted() {
			h.Lines[i].New += newBy
		}
	}
	return h
}
