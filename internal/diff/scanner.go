package diff

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// A scanner walks the lines of a text without copying them. A copy of it looks
// ahead without moving the original.
type scanner struct {
	line   string // the current line, less the noise
	raw    string // the current line, less only its "\n"
	number int    // of the current line, from 1
	done   bool   // no line is left
	rest   string
	ignore noise
}

// Noise is what a terminal or an editor added to each line of a patch.
type noise struct{ colour, carriageReturn bool }

var (
	allNoise = noise{colour: true, carriageReturn: true}
	colours  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;:]*[mK]") })
)

func (n noise) strip(line string) string {
	if n.carriageReturn {
		line = strings.TrimSuffix(line, "\r")
	}
	if n.colour && strings.Contains(line, "\x1b") {
		line = colours().ReplaceAllString(line, "")
	}
	return line
}

func newScanner(text string, ignore noise) *scanner {
	s := &scanner{rest: text, ignore: ignore}
	s.advance()
	return s
}

func (s *scanner) advance() {
	if s.done = s.rest == ""; !s.done {
		s.number++
	}
	s.raw, s.rest, _ = strings.Cut(s.rest, "\n")
	s.line = s.ignore.strip(s.raw)
}

// ahead returns a scanner that is one line further on.
func (s *scanner) ahead() *scanner {
	next := *s
	next.advance()
	return &next
}

// setNoise changes what is ignored, from the current line on.
func (s *scanner) setNoise(n noise) { s.ignore, s.line = n, n.strip(s.raw) }

// at reports whether the current line begins with a prefix.
func (s *scanner) at(prefix string) bool { return strings.HasPrefix(s.line, prefix) }

// errorf names the current line as the place of a fault.
func (s *scanner) errorf(format string, args ...any) error {
	problem := fmt.Sprintf(format, args...)
	if strings.Contains(s.line, "\u00a0") {
		problem += "; the line has a no-break space, as after copying from a web page"
	}
	return fmt.Errorf("line %d: %s", s.number, problem)
}
