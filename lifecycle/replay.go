package lifecycle

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// replay makes the edits between oldBase and oldHead on a new base. Where both
// changed the same lines the old head's stand, so that the author's resolution
// shows as a change. Where both only inserted, both are kept, in the order that
// the head has them.
func replay(oldBase, oldHead, base, head []byte) []byte {
	if bytes.Equal(oldBase, base) {
		return oldHead
	}
	origin := withEnds(oldBase)
	ours := newVersion(origin, oldHead)
	theirs := newVersion(origin, base)
	var out []string
	done := 0
	for len(ours.edits)+len(theirs.edits) > 0 {
		region := nextRegion(ours, theirs)
		ourLines, byUs := ours.take(region)
		theirLines, _ := theirs.take(region)
		out = append(out, origin[done:region.from]...)
		switch {
		case !byUs:
			out = append(out, theirLines...)
		case region.len() == 0:
			out = append(out, bothInsertions(ourLines, theirLines, head))
		default:
			out = append(out, ourLines...)
		}
		done = region.to
	}
	return []byte(strings.Join(append(out, origin[done:]...), ""))
}

func withEnds(content []byte) []string { return slices.Collect(strings.Lines(string(content))) }

func bothInsertions(ourLines, theirLines []string, head []byte) string {
	ours := strings.Join(ourLines, "")
	theirs := strings.Join(theirLines, "")
	switch {
	case strings.Contains(theirs, ours):
		return theirs
	case theirs == "" || bytes.Contains(head, []byte(ours+theirs)):
		return ours + theirs
	}
	return theirs + ours
}

// A version is a file with the edits from its origin that are yet to be taken.
type version struct {
	lines []string
	edits []diff.Edit
	shift int // lines gained by the edits taken so far
}

func newVersion(origin []string, content []byte) *version {
	lines := withEnds(content)
	return &version{lines: lines, edits: diff.Edits(origin, lines)}
}

// nextRegion spans the first edit of either version and all that overlap it.
func nextRegion(a, b *version) span {
	first := func(v *version) span {
		if len(v.edits) == 0 {
			return span{math.MaxInt, math.MaxInt}
		}
		return span{v.edits[0].OldStart, v.edits[0].OldEnd}
	}
	region := first(a)
	other := first(b)
	endsSooner := other.from == region.from && other.to < region.to
	if other.from < region.from || endsSooner {
		region = other
	}
	restA := a.edits
	restB := b.edits
	for {
		switch {
		case len(restA) > 0 && restA[0].OldStart < region.to:
			region.to = max(region.to, restA[0].OldEnd)
			restA = restA[1:]
		case len(restB) > 0 && restB[0].OldStart < region.to:
			region.to = max(region.to, restB[0].OldEnd)
			restB = restB[1:]
		default:
			return region
		}
	}
}

// take consumes the edits within a region of the origin. It returns what the
// version has in its place, and whether there were any.
func (v *version) take(region span) (lines []string, edited bool) {
	from := region.from + v.shift
	for len(v.edits) > 0 {
		edit := v.edits[0]
		insertsHere := region.len() == 0 && edit.OldEnd == region.to
		if edit.OldStart >= region.to && !insertsHere {
			break
		}
		v.shift = edit.NewEnd - edit.OldEnd
		v.edits = v.edits[1:]
		edited = true
	}
	return v.lines[from : region.to+v.shift], edited
}
