package review

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// shortestFragment is the least of a line that identifies it.
const shortestFragment = 6

// A location is where a quote was found.
type location struct {
	place
	// fragment is the quote, when it is only a part of its line.
	fragment string
}

// locate finds the lines that hold a quote. The quote decides; the row that the
// model named only chooses among equals.
func (c chunk) locate(quote string, hint int) (location, bool) {
	hint = min(max(hint, 0), len(c.rows)-1)
	for _, whole := range []bool{true, false} {
		if at, ok := findQuote(c.rows, quote, hint, whole); ok {
			return at, true
		}
	}
	if c.source == nil {
		return location{}, false
	}
	// The model may have read the rest of the file through a lookup.
	return findQuote(fileRows(c.source), quote, c.rows[hint].Number-1, true)
}

func fileRows(file *codenav.File) []lookups.Row {
	rows := make([]lookups.Row, len(file.Lines))
	for i, text := range file.Lines {
		rows[i] = lookups.Row{Mark: lookups.Unchanged, Number: i + 1, Text: text}
	}
	return rows
}

// findQuote looks for whole lines, or else for a part of them.
func findQuote(rows []lookups.Row, quote string, hint int, whole bool) (location, bool) {
	for _, lines := range quoteVariants(quote) {
		if at, ok := find(rows, lines, hint, whole); ok {
			return at, true
		}
	}
	return location{}, false
}

// quoteVariants are a quote as written, and without what models copy along with it.
func quoteVariants(quote string) [][]string {
	var variants [][]string
	for _, text := range []string{quote, withoutGutter(strings.Trim(unfenced(quote), "`"))} {
		lines := trimBlank(strings.Split(text, "\n"))
		for i := range lines {
			lines[i] = withoutSpace(lines[i])
		}
		if len(lines) > 0 {
			variants = append(variants, lines)
		}
	}
	return variants
}

// find picks the best run of rows that matches: the one that was named, else
// the nearest changed one, else the nearest.
func find(rows []lookups.Row, quote []string, hint int, whole bool) (location, bool) {
	var best location
	bestCost := -1
	// A short part of a line counts only on the row that the model named.
	tooShort := !whole && len(strings.Join(quote, "")) < shortestFragment
	for i, first := range rows {
		last, ok := matchFrom(rows[i:], quote, whole)
		unnamed := tooShort && i != hint
		if !ok || unnamed || first.Mark == lookups.Noted {
			continue
		}
		cost := distance(i, hint)
		if cost > 0 && !first.Changed() {
			cost += len(rows)
		}
		if bestCost < 0 || cost < bestCost {
			best = location{place: place{first.Side(), first.Number, last}}
			bestCost = cost
		}
	}
	if !whole {
		best.fragment = strings.Join(quote, "")
	}
	return best, bestCost >= 0
}

// matchFrom gives the last line of a quote that starts at rows[0] and goes on
// along the same side.
func matchFrom(rows []lookups.Row, quote []string, whole bool) (last int, ok bool) {
	side := rows[0].Side()
	next := rows[0].Number
	for _, r := range rows {
		if r.Side() != side && side == model.Right {
			continue
		}
		if r.Side() != side || r.Number != next || !holds(r.Text, quote[0], whole) {
			return 0, false
		}
		quote = quote[1:]
		next++
		if len(quote) == 0 {
			return r.Number, true
		}
	}
	return 0, false
}

func holds(line, compactQuote string, whole bool) bool {
	if strings.Contains(compactQuote, safetext.Mask) {
		line = safetext.MaskSecrets(line)
	}
	if whole {
		return withoutSpace(line) == compactQuote
	}
	return strings.Contains(withoutSpace(line), compactQuote)
}

// withoutSpace drops white space, which models do not copy faithfully.
func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

var gutter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?: *\d+ ?[-+|:]|[-+|]) ?`) })

func withoutGutter(text string) string { return gutter().ReplaceAllString(text, "") }

// unfenced takes the code out of a Markdown block.
func unfenced(text string) string {
	lines := trimBlank(strings.Split(text, "\n"))
	if len(lines) > 2 && strings.HasPrefix(strings.TrimSpace(lines[0]), "```") && strings.TrimSpace(lines[len(lines)-1]) == "```" {
		return strings.Join(lines[1:len(lines)-1], "\n")
	}
	return text
}

func trimBlank(lines []string) []string {
	filled := func(line string) bool { return strings.TrimSpace(line) != "" }
	lines = lines[max(0, slices.IndexFunc(lines, filled)):]
	for len(lines) > 0 && !filled(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}
