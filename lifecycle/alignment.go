package lifecycle

import (
	"sort"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// An alignment is the diff between two versions of a document, indentation and
// line ends aside.
type alignment struct {
	before, after *document
	edits         []diff.Edit
	// writtenByWord is worked out on first use.
	writtenByWord map[string][]int
}

func newAlignment(before, after *document) *alignment {
	return &alignment{before: before, after: after, edits: diff.Edits(trimmed(before.lines), trimmed(after.lines))}
}

func trimmed(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = line
		if line != gap {
			out[i] = strings.TrimSpace(line)
		}
	}
	return out
}

// forward maps an old line. If it was not kept, the edit that took it is
// returned instead.
func (a *alignment) forward(index int) (int, *diff.Edit) {
	i := sort.Search(len(a.edits), func(i int) bool { return a.edits[i].OldEnd > index })
	if i < len(a.edits) && a.edits[i].OldStart <= index {
		return 0, &a.edits[i]
	}
	if i == 0 {
		return index, nil
	}
	return index + a.edits[i-1].NewEnd - a.edits[i-1].OldEnd, nil
}

// backward maps a new line to the old one that it keeps, if it keeps one.
func (a *alignment) backward(index int) (int, bool) {
	i := sort.Search(len(a.edits), func(i int) bool { return a.edits[i].NewEnd > index })
	if i < len(a.edits) && a.edits[i].NewStart <= index {
		return 0, false
	}
	if i == 0 {
		return index, true
	}
	return index + a.edits[i-1].OldEnd - a.edits[i-1].NewEnd, true
}

// widen extends old lines to the whole of the edits that cut through their
// ends, and returns that with what stands in its place.
func (a *alignment) widen(at span) (old, now span) {
	old = at
	first, firstEdit := a.forward(at.from)
	last, lastEdit := a.forward(at.to - 1)
	now = span{first, last + 1}
	if firstEdit != nil {
		old.from = firstEdit.OldStart
		now.from = firstEdit.NewStart
	}
	if lastEdit != nil {
		old.to = lastEdit.OldEnd
		now.to = lastEdit.NewEnd
	}
	return old, now
}

// written reports whether a new line is neither kept nor moved from elsewhere
// in the old version.
func (a *alignment) written(index int) bool {
	_, kept := a.backward(index)
	return !kept && a.after.lines[index] != gap && len(a.before.find(a.after.digests()[index])) == 0
}
