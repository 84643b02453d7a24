package diff

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Apply returns the new side of a file, given its old side. It fails unless
// every hunk fits exactly where its header says.
func Apply(before []byte, hunks []model.Hunk) ([]byte, error) {
	return rebuild(before, hunks, model.Left, model.Right)
}

// Revert is Apply backwards: it returns the old side, given the new one.
func Revert(after []byte, hunks []model.Hunk) ([]byte, error) {
	return rebuild(after, hunks, model.Right, model.Left)
}

func rebuild(content []byte, hunks []model.Hunk, from, to model.Side) ([]byte, error) {
	lines := wholeLines(content)
	out := bytes.NewBuffer(make([]byte, 0, len(content)))
	next := 0
	copyUpTo := func(end int) {
		for ; next < end; next++ {
			out.WriteString(lines[next])
		}
	}
	for i, h := range hunks {
		start := h.Above(from)
		if start < next || start > len(lines) {
			return nil, fmt.Errorf("hunk %d does not fit: it is out of order or beyond the file's %d lines", i+1, len(lines))
		}
		copyUpTo(start)
		for _, l := range h.Lines {
			if l.Number(from) != 0 {
				if next == len(lines) || !sameLine(lines[next], l) {
					return nil, fmt.Errorf("hunk %d does not fit: line %d differs", i+1, next+1)
				}
				next++
			}
			if l.Number(to) != 0 {
				out.WriteString(l.Text)
				if !l.NoNewline {
					out.WriteByte('\n')
				}
			}
		}
	}
	copyUpTo(len(lines))
	return out.Bytes(), nil
}

func sameLine(whole string, l model.Line) bool {
	text, ended := strings.CutSuffix(whole, "\n")
	return text == l.Text && ended != l.NoNewline
}
