package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// longestFunction is the most lines that are shown whole around a change.
	longestFunction = 80
	// margin is how much is shown of a longer one, on each side.
	margin = 10
)

// The marks between a row's number and its code.
const (
	addedMark     = '+'
	removedMark   = '-'
	unchangedMark = '|'
)

// A row is a line of code as the model sees it.
type row struct {
	mark byte
	// number is on the left side for a removed line, and else on the right.
	number int
	text   string
	// afterGap is set when lines are left out before it.
	afterGap bool
}

func unchangedRow(number int, text string) row {
	const longest = 200 // tokens; only a changed line must be shown whole
	return row{mark: unchangedMark, number: number, text: clip(text, longest)}
}

func (r row) changed() bool { return r.mark != unchangedMark }

func (r row) side() model.Side {
	if r.mark == removedMark {
		return model.Left
	}
	return model.Right
}

// tokens does not depend on the row's number, so that code which only moved is
// cut in the same places and found in the cache.
func (r row) tokens() int {
	const gutter = 7
	return tokens(r.text) + gutter
}

func render(rows []row, numbered bool) string {
	var out strings.Builder
	for i, r := range rows {
		if r.afterGap && i > 0 {
			out.WriteString("...\n")
		}
		if numbered {
			out.WriteString(strconv.Itoa(r.number) + " ")
		}
		fmt.Fprintf(&out, "%c %s\n", r.mark, strings.TrimSuffix(r.text, "\r"))
	}
	return out.String()
}

// A chunk is the part of one file that the model reads at once.
type chunk struct {
	file model.File
	// source is nil when only the hunks are known.
	source *source
	rows   []row
}

// chunksOf cuts a file's change into chunks of at most limit tokens. Every
// changed line is in exactly one, if need be alone and over the limit.
func chunksOf(f model.File, src *source, limit int) []chunk {
	var chunks []chunk
	for rows := rowsOf(f, src); len(rows) > 0; {
		end := cutPoint(rows, limit)
		if slices.ContainsFunc(rows[:end], row.changed) {
			chunks = append(chunks, chunk{f, src, rows[:end]})
		}
		rows = rows[end:]
	}
	return chunks
}

// cutPoint takes the rows that fit, and would rather stop at a gap or before a
// paragraph than in the middle of one.
func cutPoint(rows []row, limit int) int {
	gap, paragraph, size := 0, 0, 0
	for i, r := range rows {
		if i > 0 && r.afterGap {
			gap = i
		} else if i > 0 && size > limit/2 && strings.TrimSpace(rows[i-1].text) == "" {
			paragraph = i
		}
		if size += r.tokens(); size > limit && i > 0 {
			for _, point := range []int{gap, paragraph, i} {
				if point > 0 {
					return point
				}
			}
		}
	}
	return len(rows)
}

// rowsOf lays out a file's hunks, widened to the functions that they change.
func rowsOf(f model.File, src *source) []row {
	var rows []row
	next := 1 // the first line on the right that is not yet shown
	add := func(r row, position int) {
		r.afterGap, next = position > next, position
		if r.mark != removedMark {
			next++
		}
		rows = append(rows, r)
	}
	widen := func(from, to int) {
		for number := max(from, next); src != nil && number <= min(to, len(src.lines)); number++ {
			add(unchangedRow(number, src.lines[number-1]), number)
		}
	}
	for i, hunk := range f.Hunks {
		position := hunk.Above(model.Right) + 1
		from, to := surroundings(hunk, src)
		widen(from, position-1)
		for _, line := range hunk.Lines {
			switch {
			case line.Deleted():
				add(row{mark: removedMark, number: line.Old, text: line.Text}, position)
			case line.Added():
				add(row{mark: addedMark, number: line.New, text: line.Text}, position)
			default:
				add(unchangedRow(line.New, line.Text), position)
			}
			position = next
		}
		if i+1 < len(f.Hunks) {
			to = min(to, f.Hunks[i+1].Above(model.Right))
		}
		widen(next, to)
	}
	return rows
}

// surroundings are the lines of the functions at a hunk's first and last change.
func surroundings(hunk model.Hunk, src *source) (from, to int) {
	position := hunk.Above(model.Right) + 1
	for _, line := range hunk.Lines {
		if line.Added() || line.Deleted() {
			if from == 0 {
				from = position
			}
			to = position
		}
		if !line.Deleted() {
			position++
		}
	}
	from, _ = src.around(from)
	_, to = src.around(to)
	return from, to
}

// around is the function that holds a line, or the near part of a long one.
func (s *source) around(line int) (from, to int) {
	if s == nil {
		return line, line
	}
	function, ok := s.symbols.Enclosing(line)
	switch {
	case !ok:
		return line, line
	case function.End-function.Start < longestFunction:
		return function.Start, function.End
	}
	return max(function.Start, line-margin), min(function.End, line+margin)
}

// halves splits a chunk so that each part has half of its changed lines. One
// with a single changed line has no halves.
func (c chunk) halves() []chunk {
	var changed []int
	for i, r := range c.rows {
		if r.changed() {
			changed = append(changed, i)
		}
	}
	if len(changed) < 2 {
		return nil
	}
	middle := (changed[len(changed)/2-1] + changed[len(changed)/2] + 1) / 2
	return []chunk{{c.file, c.source, c.rows[:middle]}, {c.file, c.source, c.rows[middle:]}}
}

func (c chunk) tokens() int {
	sum := 0
	for _, r := range c.rows {
		sum += r.tokens()
	}
	return sum
}

// section shows the chunk, and names its function if that starts further up.
func (c chunk) section(numbered bool) string {
	heading := fmt.Sprintf("The change to %q (%s)", c.file.Path, c.file.Status)
	if first := c.rows[0]; c.source != nil && first.side() == model.Right {
		if function, ok := c.source.symbols.Enclosing(first.number); ok && function.Start < first.number {
			heading += ", inside " + function.Signature
		}
	}
	return section(heading, render(c.rows, numbered))
}
