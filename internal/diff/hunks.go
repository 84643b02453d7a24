package diff

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Context is how many unchanged lines git and GitHub show around a change.
const Context = 3

// Hunks compares two versions of a file, with so many lines of context.
func Hunks(before, after []byte, context int) []model.Hunk {
	a := wholeLines(before)
	b := wholeLines(after)
	var hunks []model.Hunk
	section := ""
	searched := 0 // lines of a that were searched for a heading
	for edits := Edits(a, b); len(edits) > 0; {
		n := 1
		for n < len(edits) && edits[n].OldStart-edits[n-1].OldEnd <= 2*context {
			n++
		}
		h := hunkOf(a, b, edits[:n], context)
		for ; searched < h.Above(model.Left); searched++ {
			if heading, ok := sectionHeading(a[searched]); ok {
				section = heading
			}
		}
		h.Section = section
		hunks = append(hunks, h)
		edits = edits[n:]
	}
	return hunks
}

// Replacement joins the two hunks by which git shows a change of type: one that
// deletes a whole file and one that adds a whole file.
func Replacement(deleted, added model.Hunk) model.Hunk {
	added.OldStart = deleted.OldStart
	added.OldLines = deleted.OldLines
	added.Lines = slices.Concat(deleted.Lines, added.Lines)
	return added
}

// hunkOf joins edits that lie close together.
func hunkOf(a, b []string, edits []Edit, context int) model.Hunk {
	first, last := edits[0], edits[len(edits)-1]
	above := min(context, first.OldStart)
	below := min(context, len(a)-last.OldEnd)
	i := first.OldStart - above
	j := first.NewStart - above

	var h model.Hunk
	h.OldStart, h.OldLines = headerRange(i, last.OldEnd+below)
	h.NewStart, h.NewLines = headerRange(j, last.NewEnd+below)
	h.Lines = make([]model.Line, 0, max(h.OldLines, h.NewLines))
	add := func(whole string, oldNumber, newNumber int) {
		text, ended := strings.CutSuffix(whole, "\n")
		h.Lines = append(h.Lines, model.Line{Text: text, Old: oldNumber, New: newNumber, NoNewline: !ended})
	}
	keepUpTo := func(end int) {
		for i < end {
			add(a[i], i+1, j+1)
			i++
			j++
		}
	}
	for _, e := range edits {
		keepUpTo(e.OldStart)
		for ; i < e.OldEnd; i++ {
			add(a[i], i+1, 0)
		}
		for ; j < e.NewEnd; j++ {
			add(b[j], 0, j+1)
		}
	}
	keepUpTo(last.OldEnd + below)
	return h
}

// headerRange turns a half-open range into a header's start and count.
func headerRange(from, to int) (start, lines int) {
	if from == to {
		return from, 0
	}
	return from + 1, to - from
}

// sectionHeading follows git's default rule for the text after a hunk's "@@".
func sectionHeading(line string) (string, bool) {
	const longest = 80
	c := line[0]
	isLower := 'a' <= c && c <= 'z'
	isUpper := 'A' <= c && c <= 'Z'
	isSymbol := c == '_' || c == '$'
	if !isLower && !isUpper && !isSymbol {
		return "", false
	}
	return strings.TrimSpace(strings.ToValidUTF8(line[:min(len(line), longest)], "")), true
}
