package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// A region counts from 1 and ends before its end column. A column of 0 is the
// start or the end of its line.
type region struct{ startLine, startColumn, endLine, endColumn int }

// lastLine leaves out a line that the region only reaches the start of.
func (r region) lastLine() int {
	if r.endColumn == 1 && r.endLine > r.startLine {
		return r.endLine - 1
	}
	return r.endLine
}

// A unit is what a tool counts as a column.
type unit int

const (
	utf16Units unit = iota
	utf8Bytes
	codePoints
)

func (u unit) width(r rune) int {
	switch u {
	case utf8Bytes:
		return utf8.RuneLen(r)
	case codePoints:
		return 1
	}
	return utf16.RuneLen(r)
}

// columnUnit is the format's unit, except that ruff counts characters in all.
func columnUnit(tool string, usual unit) unit {
	if strings.EqualFold(tool, "ruff") {
		return codePoints
	}
	return usual
}

// A fix is the edits to one file that together mend a problem.
type fix struct {
	edits       []edit
	unit        unit
	description string
	// doubtful is set when its places may not mean what they would to us.
	doubtful bool
}

type edit struct {
	at     region
	extent *extent
	text   string
	// replaces is the text that it takes out, if the tool says.
	replaces string
}

func (f fix) hasExtents() bool {
	return slices.ContainsFunc(f.edits, func(e edit) bool { return e.at.startLine == 0 })
}

// asText describes a fix that could not become a suggestion.
func (f fix) asText(tool string) string {
	if len(f.edits) == 0 && f.description == "" {
		return ""
	}
	const mostEdits = 5
	parts := []string{strings.TrimSpace(fmt.Sprintf("The fix from %s: %s", cmp.Or(tool, "the tool"), safetext.Shorten(f.description, maxTitleBytes)))}
	for _, e := range f.edits[:min(len(f.edits), mostEdits)] {
		where := ""
		if e.at.startLine > 0 {
			where = fmt.Sprintf(" at line %d", e.at.startLine)
		}
		if e.text == "" {
			parts = append(parts, "It removes code"+where+".")
		} else {
			parts = append(parts, "It writes"+where+":", safetext.Fenced("", safetext.Shorten(strings.TrimRight(e.text, "\r\n"), maxMessageBytes/mostEdits)))
		}
	}
	if more := len(f.edits) - mostEdits; more > 0 {
		parts = append(parts, fmt.Sprintf("It makes %d more edits.", more))
	}
	return strings.Join(parts, "\n\n")
}

// takesLineEnd reports whether whole lines are deleted, or replaced by text that
// has its own line end.
func (e edit) takesLineEnd() bool {
	wholeLines := e.at.startColumn == 0 && e.at.endColumn == 0
	return wholeLines && (e.text == "" || strings.HasSuffix(e.text, "\n"))
}

// lines is the range that the fix touches.
func (f fix) lines() (first, last int) {
	first = f.edits[0].at.startLine
	for _, e := range f.edits {
		first = min(first, e.at.startLine)
		last = max(last, e.at.lastLine())
	}
	return first, last
}

// apply returns what some lines, numbered from first, become. It reports false
// when the edits do not fit them, or give what a suggestion cannot express.
func (f fix) apply(lines []string, first int) (string, bool) {
	text := strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "\r\n", "\n")
	mark := ""
	if first == 1 && strings.HasPrefix(text, diff.ByteOrderMark) {
		mark = diff.ByteOrderMark
		text = text[len(mark):]
	}
	// Tools that count bytes disagree on whether the mark has any.
	columnsInDoubt := mark != "" && f.unit == utf8Bytes
	if columnsInDoubt || !utf8.ValidString(text) {
		return "", false
	}
	whole := strings.SplitAfter(text, "\n")
	starts := make([]int, len(whole))
	for i := 1; i < len(whole); i++ {
		starts[i] = starts[i-1] + len(whole[i-1])
	}
	offset := func(line, column int) int {
		if i := line - first; i >= 0 && i < len(whole) {
			if within, ok := f.offset(whole[i], column); ok {
				return starts[i] + within
			}
		}
		return -1
	}

	var out strings.Builder
	done := 0
	for _, e := range slices.SortedStableFunc(slices.Values(f.edits), compareEdits) {
		from := offset(e.at.startLine, max(e.at.startColumn, 1))
		to := offset(e.at.endLine, e.at.endColumn)
		if from < done || to < from || !e.finds(text[from:to]) {
			return "", false
		}
		out.WriteString(text[done:from] + strings.ReplaceAll(e.text, "\r\n", "\n"))
		done = to
		if e.takesLineEnd() {
			done = min(done+len("\n"), len(text))
		}
	}
	fixed := out.String() + text[done:]
	suggestion, ended := strings.CutSuffix(fixed, "\n")
	// An empty suggestion removes its lines, so one empty line cannot be asked for.
	expressible := fixed != text && ended == (suggestion != "")
	if suggestion == "" {
		return "", expressible
	}
	return mark + suggestion, expressible
}

// finds reports whether the text at an edit's place is what the tool saw there.
func (e edit) finds(text string) bool {
	return e.replaces == "" || strings.TrimSuffix(strings.ReplaceAll(e.replaces, "\r\n", "\n"), "\n") == strings.TrimSuffix(text, "\n")
}

func compareEdits(a, b edit) int {
	return cmp.Or(a.at.startLine-b.at.startLine, a.at.startColumn-b.at.startColumn)
}

// offset turns a column into bytes from the start of a line.
func (f fix) offset(line string, column int) (int, bool) {
	line = strings.TrimSuffix(line, "\n")
	at := 1
	for i, r := range line {
		if at == column {
			return i, true
		}
		at += f.unit.width(r)
	}
	return len(line), column == 0 || column == at
}
