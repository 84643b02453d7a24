package codenav

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/source"
)

const (
	// maxMatches is how many lines a search lists, and how many uses a lookup.
	maxMatches = 5000
	// longestText is the most of a line that a result holds.
	longestText = 1000
)

// A Text is what Search looks for. It is taken literally, within one line.
type Text struct {
	Text       string
	WholeWord  bool
	IgnoreCase bool
	// Limit, if set, lowers the number of lines that are listed.
	Limit int
}

// A Match is a line that holds a text or a name.
type Match struct {
	Place
	// Text is the line, without its end and perhaps shortened. It is not yet safe
	// for a terminal.
	Text string
	// Changed is set if the change added the line or, in the base, deleted it.
	Changed bool
}

// Matches are the result of a Search. Callers share its slice.
type Matches struct {
	// Lines are in the order found: the change's files, then the others by path.
	Lines []Match
	// More is set when the search stopped at its limit.
	More bool
	// Partial is set when some files were out of reach, as outside a clone.
	Partial bool
}

// Search lists the lines of any text file that hold a text, in comments and
// strings too. If progress is not nil it gets the lines found so far, now and
// then, on the caller's goroutine.
func (c *Codebase) Search(ctx context.Context, text Text, progress func(Matches)) (Matches, error) {
	expression, err := regexp.Compile(text.expression())
	if text.Text == "" || err != nil { // it is not UTF-8
		return Matches{}, ctx.Err()
	}
	limit := min(cmp.Or(text.Limit, maxMatches), maxMatches)
	return c.searches.get(fmt.Sprint(text), func() (Matches, error) {
		var found Matches
		search := scan{pattern: source.Pattern{Texts: []string{text.Text}, WholeWords: text.WholeWord, IgnoreCase: text.IgnoreCase}}
		search.visit = func(path, content string) bool {
			touched := c.touchedLines(path)
			for i, line := range strings.Split(content, "\n") {
				at := expression.FindStringIndex(line)
				if at == nil {
					continue
				}
				if len(found.Lines) == limit {
					found.More = true
					return false
				}
				found.Lines = append(found.Lines, newMatch(Place{path, i + 1, at[0] + 1}, line, touched))
			}
			return true
		}
		if progress != nil {
			search.progress = func() { progress(found) }
		}
		found.Partial = search.run(ctx, c)
		return found, ctx.Err()
	}), ctx.Err()
}

func (t Text) expression() string {
	expression := regexp.QuoteMeta(t.Text)
	if t.WholeWord && t.Text != "" {
		expression = boundary(t.Text[0]) + expression + boundary(t.Text[len(t.Text)-1])
	}
	if t.IgnoreCase {
		return "(?i)" + expression
	}
	return expression
}

// boundary matches beside a text's first or last byte where no word goes on.
func boundary(edge byte) string {
	isLetter := 'a' <= edge|0x20 && edge|0x20 <= 'z'
	isDigit := '0' <= edge && edge <= '9'
	if isLetter || isDigit || edge == '_' {
		return `\b`
	}
	return ""
}

func newMatch(at Place, line string, touched []int) Match {
	_, changed := slices.BinarySearch(touched, at.Line)
	return Match{Place: at, Text: keptText(line), Changed: changed}
}

// keptText copies a line, which would otherwise hold on to its whole file.
func keptText(line string) string {
	return strings.Clone(safetext.Shorten(strings.TrimRight(line, "\r\n"), longestText))
}
