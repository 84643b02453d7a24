package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/model"
)

// A chunk is the part of one file that the model reads at once.
type chunk struct {
	file model.File
	// source is nil when only the hunks are known.
	source *codenav.File
	rows   []lookups.Row
	// evidence is gathered just before the chunk is read.
	evidence lookups.Evidence
}

// chunksOf cuts a file's rows into chunks of at most limit tokens. Every changed
// one is in exactly one chunk, if need be alone and over the limit.
func chunksOf(whole chunk, limit int) []chunk {
	var chunks []chunk
	for rows := whole.rows; len(rows) > 0; {
		end := cutPoint(rows, limit)
		if slices.ContainsFunc(rows[:end], lookups.Row.Changed) {
			chunks = append(chunks, whole.with(rows[:end]))
		}
		rows = rows[end:]
	}
	return chunks
}

func (c chunk) with(rows []lookups.Row) chunk {
	c.rows = rows
	return c
}

func (c chunk) passage() lookups.Passage { return lookups.Passage{Path: c.file.Path, Rows: c.rows} }

// isCheap reports whether a file is read last, by its hunks alone and with no evidence.
func isCheap(path string) bool {
	kind := readorder.KindOf(path)
	return kind == readorder.Test || kind == readorder.Docs
}

// cutPoint takes the rows that fit, and would rather stop at a gap or before a
// paragraph than in the middle of one.
func cutPoint(rows []lookups.Row, limit int) int {
	var gap, paragraph, size int
	for i, r := range rows {
		if i > 0 && r.AfterGap {
			gap = i
		} else if i > 0 && size > limit/2 && strings.TrimSpace(rows[i-1].Text) == "" {
			paragraph = i
		}
		size += r.Tokens()
		if size > limit && i > 0 {
			for _, point := range []int{gap, paragraph, i} {
				if point > 0 {
					return point
				}
			}
		}
	}
	return len(rows)
}

// halves splits a chunk so that each part has half of its changed lines. One
// with a single changed line has no halves.
func (c chunk) halves() []chunk {
	var changed []int
	for i, r := range c.rows {
		if r.Changed() {
			changed = append(changed, i)
		}
	}
	if len(changed) < 2 {
		return nil
	}
	middle := (changed[len(changed)/2-1] + changed[len(changed)/2] + 1) / 2
	return []chunk{c.with(c.rows[:middle]), c.with(c.rows[middle:])}
}

func (c chunk) tokens() int {
	sum := 0
	for _, r := range c.rows {
		sum += r.Tokens()
	}
	return sum
}

// section shows the chunk, and names its function if that starts further up.
func (c chunk) section(numbered bool) string {
	heading := fmt.Sprintf("The change to %q (%s)", c.file.Path, c.file.Status)
	if first := c.rows[0]; c.source != nil && first.Side() == model.Right {
		if function, ok := c.source.Symbols.Enclosing(first.Number); ok && function.Start < first.Number {
			heading += ", inside " + function.Signature
		}
	}
	return section(heading, lookups.Render(c.rows, numbered))
}
