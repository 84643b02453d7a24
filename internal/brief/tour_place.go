package brief

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A PlacedStop is a Stop at one head.
type PlacedStop struct {
	Stop
	// Anchor falls back on the whole file, and is empty if that is not there either.
	Anchor model.Anchor
	// Problem says why the stop is not where its author put it.
	Problem string
}

// Place finds a stop in a snapshot. A stop whose code is gone is never put on
// other lines.
func Place(s lifecycle.Snapshot, stop Stop) PlacedStop {
	side := cmp.Or(stop.Side, model.Right)
	start, line, err := followQuote(s, stop, side)
	placed := PlacedStop{Stop: stop}
	if _, changed := s.Change.File(stop.Path); !changed && line == 0 {
		line = 1 // only a changed file has an anchor as a whole
	}
	if err == nil {
		placed.Anchor, _, err = lifecycle.AnchorAt(s, stop.Path, side, start, line)
	}
	if err == nil {
		return placed
	}
	placed.Problem = err.Error()
	placed.Anchor, _, err = lifecycle.AnchorAt(s, stop.Path, side, 0, 0)
	if err != nil {
		placed.Problem = err.Error()
	}
	return placed
}

// Pinned is the stop with a quote of its code, so that it can follow that code.
func (p PlacedStop) Pinned() Stop {
	if p.Problem == "" && len(p.Anchor.Text) > 0 {
		p.StartLine = p.Anchor.StartLine
		p.Line = p.Anchor.Line
		p.Quote = cmp.Or(p.Quote, strings.TrimSpace(p.Anchor.Text[0]))
	}
	return p.Stop
}

// followQuote shifts the stop's lines to the nearest place that holds its quote.
func followQuote(s lifecycle.Snapshot, stop Stop, side model.Side) (start, line int, err error) {
	start = cmp.Or(stop.StartLine, stop.Line)
	line = cmp.Or(stop.Line, stop.StartLine)
	quote, _, _ := strings.Cut(strings.TrimSpace(stop.Quote), "\n")
	quote = strings.TrimSpace(quote)
	if quote == "" {
		return start, line, nil
	}
	distance := func(number int) int { return max(start-number, number-line, 0) }
	nearest := 0
	for number, text := range knownLines(s, stop.Path, side) {
		if strings.Contains(text, quote) && (nearest == 0 || distance(number) < distance(nearest)) {
			nearest = number
		}
	}
	switch {
	case nearest == 0:
		return 0, 0, fmt.Errorf("its quote is not in %s", stop.Path)
	case distance(nearest) == 0:
		return start, line, nil
	}
	return nearest, nearest + line - start, nil
}

// knownLines yields a file's lines with their numbers: all of them, or those in
// its hunks when that is all there is.
func knownLines(s lifecycle.Snapshot, path string, side model.Side) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if content, whole := s.Content(path, side); whole {
			for i, text := range diff.SplitLines(content) {
				if !yield(i+1, text) {
					return
				}
			}
			return
		}
		file, _ := s.Change.File(path)
		for _, hunk := range file.Hunks {
			for _, l := range hunk.Lines {
				if l.Number(side) > 0 && !yield(l.Number(side), l.Text) {
					return
				}
			}
		}
	}
}
