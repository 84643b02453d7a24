package scan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// HunkPrefix begins the header of a hunk.
const HunkPrefix = "@@ -"

// Hunks reads a text that holds one file's hunks and nothing else.
func Hunks(text string) ([]model.Hunk, error) {
	s := New(text, Noise{})
	var hunks []model.Hunk
	for !s.Done {
		h, err := s.Hunk()
		if err != nil {
			return nil, err
		}
		hunks = append(hunks, h)
	}
	return hunks, nil
}

// Hunk reads the hunk that begins at the current line. Only the header's
// counts say where it ends, since its content may look like anything.
func (s *Scanner) Hunk() (model.Hunk, error) {
	h, ok := parseHunkHeader(s.Line)
	if !ok {
		return h, s.Errorf("expected a hunk header such as %q", "@@ -1,3 +1,4 @@")
	}
	header := s.Number
	h.Lines = make([]model.Line, 0, s.linesAhead(h.OldLines+h.NewLines))
	var before, after int // the old and new lines read
	for before < h.OldLines || after < h.NewLines {
		s.Advance()
		if s.Done {
			return h, s.Errorf("the patch is cut short: the hunk at line %d lacks %d old and %d new lines",
				header, h.OldLines-before, h.NewLines-after)
		}
		if s.At("\x1b") { // a colour where the sign belongs cannot be content
			s.SetNoise(Noise{Colour: true, CarriageReturn: s.Ignore.CarriageReturn})
		}
		if s.takeNoNewlineNote(h.Lines) {
			continue
		}
		// Editors and mail strip the space that marks an empty line of context.
		sign := byte(' ')
		var line model.Line
		if s.Line != "" {
			sign = s.Line[0]
			line.Text = s.Line[1:]
		}
		if sign == ' ' || sign == '-' {
			line.Old = h.OldStart + before
			before++
		}
		if sign == ' ' || sign == '+' {
			line.New = h.NewStart + after
			after++
		}
		if line.Old+line.New == 0 || before > h.OldLines || after > h.NewLines {
			return h, s.MismatchError(h, header)
		}
		h.Lines = append(h.Lines, line)
	}
	s.Advance()
	if s.takeNoNewlineNote(h.Lines) {
		s.Advance()
	}
	return h, nil
}

// linesAhead counts the lines up to the next hunk, or to a limit. It sizes a
// hunk without trusting the header.
func (s *Scanner) linesAhead(limit int) int {
	count := 0
	for line := range strings.Lines(s.rest) {
		if count == limit || strings.HasPrefix(line, HunkPrefix) {
			break
		}
		count++
	}
	return count
}

// takeNoNewlineNote marks the last line read if the current one is the note that
// says so. Its words depend on the writer's language.
func (s *Scanner) takeNoNewlineNote(lines []model.Line) bool {
	if !s.At(`\ `) || len(lines) == 0 {
		return false
	}
	lines[len(lines)-1].NoNewline = true
	return true
}

// MismatchError explains why the current line cannot belong to its hunk.
func (s *Scanner) MismatchError(h model.Hunk, header int) error {
	if unsigned := strings.IndexAny(s.Line, " +-@") != 0; unsigned && holdsWordDiff(*s, h) {
		return s.Errorf("this is a word diff; make the patch again without --word-diff or --color-words")
	}
	return s.Errorf("the hunk at line %d does not have the %d old and %d new lines that its header counts",
		header, h.OldLines, h.NewLines)
}

// holdsWordDiff looks for git's word markers around the current line.
func holdsWordDiff(s Scanner, h model.Hunk) bool {
	marked := func(text string) bool { return strings.Contains(text, "{+") || strings.Contains(text, "[-") }
	if slices.ContainsFunc(h.Lines, func(l model.Line) bool { return marked(l.Text) }) {
		return true
	}
	for ; !s.Done && !s.At(HunkPrefix) && !s.At("diff "); s.Advance() {
		if marked(s.Line) {
			return true
		}
	}
	return false
}

func parseHunkHeader(line string) (h model.Hunk, ok bool) {
	line, opened := strings.CutPrefix(line, HunkPrefix)
	ranges, section, closed := strings.Cut(line, " @@")
	before, after, _ := strings.Cut(ranges, " +")
	var oldOK, newOK bool
	h.OldStart, h.OldLines, oldOK = parseRange(before)
	h.NewStart, h.NewLines, newOK = parseRange(after)
	h.Section = strings.TrimPrefix(section, " ")
	delimited := opened && closed
	return h, delimited && oldOK && newOK
}

func parseRange(text string) (start, lines int, ok bool) {
	const bits = 30 // so that no sum of them overflows
	first, count, counted := strings.Cut(text, ",")
	if !counted {
		count = "1"
	}
	from, fromErr := strconv.ParseUint(first, 10, bits)
	size, sizeErr := strconv.ParseUint(count, 10, bits)
	possible := from > 0 || size == 0 // only an empty range starts at line 0
	return int(from), int(size), fromErr == nil && sizeErr == nil && possible
}
