package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	hunkPrefix    = "@@ -"
	noNewlineNote = `\ No newline at end of file`
)

// FormatHunks writes hunks as git does, without a file header.
func FormatHunks(hunks []model.Hunk) []byte {
	var out bytes.Buffer
	for _, h := range hunks {
		fmt.Fprintf(&out, "@@ -%s +%s @@", formatRange(h.OldStart, h.OldLines), formatRange(h.NewStart, h.NewLines))
		if h.Section != "" {
			out.WriteString(" " + h.Section)
		}
		out.WriteByte('\n')
		for _, l := range h.Lines {
			out.WriteByte(sign(l))
			out.WriteString(l.Text)
			out.WriteByte('\n')
			if l.NoNewline {
				out.WriteString(noNewlineNote + "\n")
			}
		}
	}
	return out.Bytes()
}

func formatRange(start, lines int) string {
	if lines == 1 {
		return strconv.Itoa(start)
	}
	return fmt.Sprintf("%d,%d", start, lines)
}

func sign(l model.Line) byte {
	switch {
	case l.Added():
		return '+'
	case l.Deleted():
		return '-'
	}
	return ' '
}

// ParseHunks reads one file's hunks, as FormatHunks writes them and as GitHub
// gives them in a file's "patch" field.
func ParseHunks(text []byte) ([]model.Hunk, error) {
	s := newScanner(string(text), noise{})
	var hunks []model.Hunk
	for !s.done {
		h, err := s.hunk()
		if err != nil {
			return nil, err
		}
		hunks = append(hunks, h)
	}
	return hunks, nil
}

// hunk reads the hunk that begins at the current line. Only the header's
// counts say where it ends, since its content may look like anything.
func (s *scanner) hunk() (model.Hunk, error) {
	h, ok := parseHunkHeader(s.line)
	if !ok {
		return h, s.errorf("expected a hunk header such as %q", "@@ -1,3 +1,4 @@")
	}
	header := s.number
	h.Lines = make([]model.Line, 0, s.linesAhead(h.OldLines+h.NewLines))
	for before, after := 0, 0; before < h.OldLines || after < h.NewLines; {
		s.advance()
		if s.done {
			return h, s.errorf("the patch is cut short: the hunk at line %d lacks %d old and %d new lines",
				header, h.OldLines-before, h.NewLines-after)
		}
		if s.at("\x1b") { // a colour where the sign belongs cannot be content
			s.setNoise(noise{colour: true, carriageReturn: s.ignore.carriageReturn})
		}
		if s.noteNoNewline(h.Lines) {
			continue
		}
		// Editors and mail strip the space that marks an empty line of context.
		mark, line := byte(' '), model.Line{}
		if s.line != "" {
			mark, line.Text = s.line[0], s.line[1:]
		}
		if mark == ' ' || mark == '-' {
			line.Old = h.OldStart + before
			before++
		}
		if mark == ' ' || mark == '+' {
			line.New = h.NewStart + after
			after++
		}
		if line.Old+line.New == 0 || before > h.OldLines || after > h.NewLines {
			return h, s.misfit(h, header)
		}
		h.Lines = append(h.Lines, line)
	}
	if s.advance(); s.noteNoNewline(h.Lines) {
		s.advance()
	}
	return h, nil
}

// linesAhead counts the lines up to the next hunk, or to a limit. It sizes a
// hunk without trusting the header.
func (s *scanner) linesAhead(limit int) int {
	count := 0
	for line := range strings.Lines(s.rest) {
		if count == limit || strings.HasPrefix(line, hunkPrefix) {
			break
		}
		count++
	}
	return count
}

// noteNoNewline marks the last line read if the current one is the note that
// says so. Its words depend on the writer's language.
func (s *scanner) noteNoNewline(lines []model.Line) bool {
	if !s.at(`\ `) || len(lines) == 0 {
		return false
	}
	lines[len(lines)-1].NoNewline = true
	return true
}

// misfit explains why the current line cannot belong to its hunk.
func (s *scanner) misfit(h model.Hunk, header int) error {
	if unsigned := strings.IndexAny(s.line, " +-@") != 0; unsigned && holdsWordDiff(*s, h) {
		return s.errorf("this is a word diff; make the patch again without --word-diff or --color-words")
	}
	return s.errorf("the hunk at line %d does not have the %d old and %d new lines that its header counts",
		header, h.OldLines, h.NewLines)
}

// holdsWordDiff looks for git's word markers around the current line.
func holdsWordDiff(s scanner, h model.Hunk) bool {
	marked := func(text string) bool { return strings.Contains(text, "{+") || strings.Contains(text, "[-") }
	if slices.ContainsFunc(h.Lines, func(l model.Line) bool { return marked(l.Text) }) {
		return true
	}
	for ; !s.done && !s.at(hunkPrefix) && !s.at("diff "); s.advance() {
		if marked(s.line) {
			return true
		}
	}
	return false
}

func parseHunkHeader(line string) (h model.Hunk, ok bool) {
	line, opened := strings.CutPrefix(line, hunkPrefix)
	ranges, section, closed := strings.Cut(line, " @@")
	before, after, _ := strings.Cut(ranges, " +")
	var oldOK, newOK bool
	h.OldStart, h.OldLines, oldOK = parseRange(before)
	h.NewStart, h.NewLines, newOK = parseRange(after)
	h.Section = strings.TrimPrefix(section, " ")
	return h, opened && closed && oldOK && newOK
}

func parseRange(text string) (start, lines int, ok bool) {
	const bits = 30 // so that no sum of them overflows
	first, count, counted := strings.Cut(text, ",")
	if !counted {
		count = "1"
	}
	from, fromErr := strconv.ParseUint(first, 10, bits)
	size, sizeErr := strconv.ParseUint(count, 10, bits)
	return int(from), int(size), fromErr == nil && sizeErr == nil && (from > 0 || size == 0)
}
