package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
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

// A unit is how many columns a tool counts for a character.
type unit func(rune) int

var (
	utf8Bytes  unit = utf8.RuneLen
	utf16Units unit = utf16.RuneLen
)

func codePoints(rune) int { return 1 }

// columnUnit is the format's unit, except that ruff counts characters in all.
func columnUnit(tool string, usual unit) unit {
	if strings.EqualFold(tool, "ruff") {
		return codePoints
	}
	return usual
}

// A fix is the edits to one file that together mend a problem.
type fix struct {
	edits []edit
	unit  unit
}

type edit struct {
	at   region
	text string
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
		if from < done || to < from {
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
	return suggestion, fixed != text && ended == (suggestion != "")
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
		at += f.unit(r)
	}
	return len(line), column == 0 || column == at
}
