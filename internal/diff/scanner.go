package diff

import (
	"fmt"
	"strings"
)

// A scanner walks the lines of a text without copying them.
type scanner struct {
	line   string // the current line, without its "\n"
	number int    // of the current line, from 1
	done   bool   // no line is left
	rest   string
}

func newScanner(text string) *scanner {
	s := &scanner{rest: text}
	s.advance()
	return s
}

func (s *scanner) advance() {
	if s.done = s.rest == ""; s.done {
		s.line = ""
		return
	}
	s.line, s.rest, _ = strings.Cut(s.rest, "\n")
	s.number++
}

// at reports whether the current line begins with a prefix.
func (s *scanner) at(prefix string) bool { return strings.HasPrefix(s.line, prefix) }

// errorf names the current line as the place of a fault.
func (s *scanner) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", s.number, fmt.Sprintf(format, args...))
}
