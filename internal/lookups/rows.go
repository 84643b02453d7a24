package lookups

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
)

// The marks between a row's number and its code.
const (
	Added     = '+'
	Removed   = '-'
	Unchanged = '|'
	// Noted marks our own words, in place of lines that need no reading.
	Noted = '~'
)

// longestRow is in tokens. Only a line under review must be shown whole.
const longestRow = 200

// A Row is a line of code as a model sees it.
type Row struct {
	Mark byte
	// Number is on the left side for a removed line, and else on the right.
	Number int
	Text   string
	// AfterGap is set when lines are left out before it.
	AfterGap bool
}

func unchangedRow(number int, text string) Row {
	return Row{Mark: Unchanged, Number: number, Text: Clip(text, longestRow)}
}

// Changed reports whether the row was added or removed.
func (r Row) Changed() bool { return r.Mark == Added || r.Mark == Removed }

// Side is the side that the row's number refers to.
func (r Row) Side() model.Side {
	if r.Mark == Removed {
		return model.Left
	}
	return model.Right
}

// Tokens does not depend on the row's number, so that code which only moved is
// cut in the same places and found in the cache.
func (r Row) Tokens() int {
	const gutter = 7
	return Tokens(r.Text) + gutter
}

// Render writes rows as text, with or without their numbers.
func Render(rows []Row, numbered bool) string {
	var out strings.Builder
	for i, r := range rows {
		if r.AfterGap && i > 0 {
			out.WriteString("...\n")
		}
		if numbered && r.Mark != Noted {
			out.WriteString(strconv.Itoa(r.Number) + " ")
		}
		fmt.Fprintf(&out, "%c %s\n", r.Mark, strings.TrimSuffix(r.Text, "\r"))
	}
	return out.String()
}

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\d+ `) })

// WithoutNumbers takes the line numbers out of rendered rows.
func WithoutNumbers(text string) string { return lineNumber().ReplaceAllString(text, "") }

// LineRows are lines start to end, counted from 1, as far as there are any.
func LineRows(lines []string, start, end int) []Row {
	var rows []Row
	for number := max(start, 1); number <= min(end, len(lines)); number++ {
		rows = append(rows, unchangedRow(number, lines[number-1]))
	}
	return rows
}

// DiffRows lays out a file's hunks. Given the file at the head, it widens them
// to the functions that they change.
func DiffRows(f model.File, head *codenav.File) []Row {
	var rows []Row
	next := 1 // the first line on the right that is not yet shown
	add := func(r Row, position int) {
		r.AfterGap = position > next
		next = position
		if r.Mark != Removed {
			next++
		}
		rows = append(rows, r)
	}
	widen := func(from, to int) {
		if head == nil {
			return
		}
		for _, r := range LineRows(head.Lines, max(from, next), to) {
			add(r, r.Number)
		}
	}
	for i, hunk := range f.Hunks {
		position := hunk.Above(model.Right) + 1
		from, to := hunkSurroundings(hunk, head)
		widen(from, position-1)
		for _, line := range hunk.Lines {
			add(diffRow(line), position)
			position = next
		}
		if i+1 < len(f.Hunks) {
			to = min(to, f.Hunks[i+1].Above(model.Right))
		}
		widen(next, to)
	}
	return rows
}

func diffRow(line model.Line) Row {
	switch {
	case line.Deleted():
		return Row{Mark: Removed, Number: line.Old, Text: line.Text}
	case line.Added():
		return Row{Mark: Added, Number: line.New, Text: line.Text}
	}
	return unchangedRow(line.New, line.Text)
}

// hunkSurroundings are the lines of the functions at a hunk's first and last change.
func hunkSurroundings(hunk model.Hunk, head *codenav.File) (from, to int) {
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
	from, _ = Surroundings(head, from)
	_, to = Surroundings(head, to)
	return from, to
}

const (
	// longestFunction is the most lines that are shown whole around a change.
	longestFunction = 80
	// Margin is how many lines are shown of a longer function, on each side.
	Margin = 10
)

// Surroundings is the function that holds a line, or the near part of a long
// one. Without a file or a function it is the line alone.
func Surroundings(file *codenav.File, line int) (from, to int) {
	if file == nil {
		return line, line
	}
	function, ok := file.Symbols.Enclosing(line)
	switch {
	case !ok:
		return line, line
	case function.End-function.Start < longestFunction:
		return function.Start, function.End
	}
	return max(function.Start, line-Margin), min(function.End, line+Margin)
}
