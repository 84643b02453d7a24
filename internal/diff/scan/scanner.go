// Package scan walks the lines of a unified diff and reads its hunks strictly,
// by their headers' counts. It serves saved patches, the store and git's stream.
package scan

import (
	"fmt"
	"strings"
)

// A Scanner walks the lines of a text without copying them. A copy of it looks
// ahead without moving the original.
type Scanner struct {
	Line   string // the current line, less the noise
	Raw    string // the current line, less only its "\n"
	Number int    // of the current line, from 1
	Done   bool   // no line is left
	rest   string
	Ignore Noise
}

// Noise is what a terminal or an editor added to each line of a patch.
type Noise struct{ Colour, CarriageReturn bool }

func (n Noise) strip(line string) string {
	if n.CarriageReturn {
		line = strings.TrimSuffix(line, "\r")
	}
	if n.Colour && strings.Contains(line, "\x1b") {
		line = uncoloured(line)
	}
	return line
}

// uncoloured drops the escapes that colour text or erase to the line's end.
func uncoloured(line string) string {
	pieces := strings.Split(line, "\x1b[")
	for i := 1; i < len(pieces); i++ {
		if rest := strings.TrimLeft(pieces[i], "0123456789;:"); strings.IndexAny(rest, "mK") == 0 {
			pieces[i] = rest[1:]
		} else {
			pieces[i] = "\x1b[" + pieces[i]
		}
	}
	return strings.Join(pieces, "")
}

// New returns a Scanner at the first line of a text.
func New(text string, ignore Noise) *Scanner {
	s := &Scanner{rest: text, Ignore: ignore}
	s.Advance()
	return s
}

// Advance moves to the next line.
func (s *Scanner) Advance() {
	s.Done = s.rest == ""
	if !s.Done {
		s.Number++
	}
	s.Raw, s.rest, _ = strings.Cut(s.rest, "\n")
	s.Line = s.Ignore.strip(s.Raw)
}

// Ahead returns a Scanner that is one line further on.
func (s *Scanner) Ahead() *Scanner {
	next := *s
	next.Advance()
	return &next
}

// SetNoise changes what is ignored, from the current line on.
func (s *Scanner) SetNoise(n Noise) {
	s.Ignore = n
	s.Line = n.strip(s.Raw)
}

// At reports whether the current line begins with a prefix.
func (s *Scanner) At(prefix string) bool { return strings.HasPrefix(s.Line, prefix) }

// Errorf names the current line as the place of a fault.
func (s *Scanner) Errorf(format string, args ...any) error {
	problem := fmt.Sprintf(format, args...)
	if strings.Contains(s.Line, "\u00a0") {
		problem += "; the line has a no-break space, as after copying from a web page"
	}
	return fmt.Errorf("line %d: %s", s.Number, problem)
}
