package diffview

import (
	"hash/crc32"
	"math/bits"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// mostComparisons bounds the search for which line became which. Longer
	// runs are paired in order.
	mostComparisons = 4096
	// leastLikeness is the share of words that makes two lines versions of one.
	leastLikeness = 0.3
)

// hunkRows turns a hunk's lines into rows, those that changed with the help of change.
func hunkRows(lines []model.Line, change func(rows []row, deleted, added []model.Line) []row) []row {
	rows := make([]row, 0, len(lines))
	for len(lines) > 0 {
		deleted := leading(lines, model.Line.Deleted)
		added := leading(lines[len(deleted):], model.Line.Added)
		if len(deleted)+len(added) == 0 {
			rows = append(rows, row{kind: sameRow, old: &lines[0], new: &lines[0]})
			lines = lines[1:]
			continue
		}
		rows = change(rows, deleted, added)
		lines = lines[len(deleted)+len(added):]
	}
	return rows
}

func leading(lines []model.Line, is func(model.Line) bool) []model.Line {
	for i, l := range lines {
		if !is(l) {
			return lines[:i]
		}
	}
	return lines
}

// appendIgnoringSpace shows lines that differ only in whitespace as unchanged.
func appendIgnoringSpace(rows []row, deleted, added []model.Line, split bool) []row {
	squeezed := func(lines []model.Line) []string {
		texts := make([]string, len(lines))
		for i, l := range lines {
			texts[i] = strings.Join(strings.Fields(l.Text), "")
		}
		return texts
	}
	end := diff.Edit{OldStart: len(deleted), OldEnd: len(deleted), NewStart: len(added), NewEnd: len(added)}
	d := 0
	a := 0
	for _, e := range append(diff.Edits(squeezed(deleted), squeezed(added)), end) {
		for ; d < e.OldStart; d, a = d+1, a+1 {
			rows = append(rows, row{kind: sameRow, old: &deleted[d], new: &added[a]})
		}
		rows = appendChange(rows, deleted[e.OldStart:e.OldEnd], added[e.NewStart:e.NewEnd], split)
		d = e.OldEnd
		a = e.NewEnd
	}
	return rows
}

func appendChange(rows []row, deleted, added []model.Line, split bool) []row {
	pairs := pairUp(deleted, added)
	if split {
		return append(rows, pairs...)
	}
	for _, p := range pairs {
		if p.old != nil {
			rows = append(rows, row{kind: deletedRow, old: p.old, new: p.new})
		}
	}
	for _, p := range pairs {
		if p.new != nil {
			rows = append(rows, row{kind: addedRow, old: p.old, new: p.new})
		}
	}
	return rows
}

// pairUp puts each deleted line beside the added line that it most likely
// became, keeping both in order.
func pairUp(deleted, added []model.Line) []row {
	if size := len(deleted) * len(added); size <= 1 || size > mostComparisons {
		return zip(nil, deleted, added)
	}
	before := signatures(deleted)
	after := signatures(added)
	// best[d][a] is the most likeness to be had from deleted[d:] and added[a:].
	best := make([][]float32, len(deleted)+1)
	for d := len(deleted); d >= 0; d-- {
		best[d] = make([]float32, len(added)+1)
		for a := len(added) - 1; a >= 0 && d < len(deleted); a-- {
			best[d][a] = max(best[d+1][a], best[d][a+1], best[d+1][a+1]+before[d].similarity(after[a]))
		}
	}
	var rows []row
	fromD := 0
	fromA := 0
	for d, a := 0, 0; d < len(deleted) && a < len(added); {
		switch like := before[d].similarity(after[a]); {
		case like > 0 && best[d][a] == best[d+1][a+1]+like:
			rows = zip(rows, deleted[fromD:d], added[fromA:a])
			rows = append(rows, row{kind: splitRow, old: &deleted[d], new: &added[a]})
			d++
			a++
			fromD = d
			fromA = a
		case best[d][a] == best[d+1][a]:
			d++
		default:
			a++
		}
	}
	return zip(rows, deleted[fromD:], added[fromA:])
}

func zip(rows []row, deleted, added []model.Line) []row {
	for i := range max(len(deleted), len(added)) {
		r := row{kind: splitRow}
		if i < len(deleted) {
			r.old = &deleted[i]
		}
		if i < len(added) {
			r.new = &added[i]
		}
		rows = append(rows, r)
	}
	return rows
}

// A signature has one bit set for each word of a line.
type signature [4]uint64

func signatures(lines []model.Line) []signature {
	all := make([]signature, len(lines))
	for i, l := range lines {
		for _, word := range words(l.Text[:min(len(l.Text), longestCompared)]) {
			if strings.TrimSpace(word) != "" {
				bit := uint8(crc32.ChecksumIEEE([]byte(word)))
				all[i][bit/64] |= 1 << (bit % 64)
			}
		}
	}
	return all
}

// similarity is the share of words that two lines have in common, or 0 if small.
func (s signature) similarity(other signature) float32 {
	both := 0
	either := 0
	for i := range s {
		both += bits.OnesCount64(s[i] & other[i])
		either += bits.OnesCount64(s[i] | other[i])
	}
	if share := float32(both) / float32(max(either, 1)); share >= leastLikeness {
		return share
	}
	return 0
}
