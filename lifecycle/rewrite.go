package lifecycle

import "slices"

const (
	// alikeInPlace and alikeNearby are how similar a line must be to count as
	// an edit of another: within the same edit, and a few lines from it.
	alikeInPlace = 0.4
	alikeNearby  = 0.6
	// nearby is how far an edited line is looked for beyond its own edit.
	nearby = 10
	// smallEdit is how many other lines an edit may take for whatever it puts
	// in their place to count as their replacement.
	smallEdit = 2
)

// rewritten finds what became of lines that a diff did not keep whole.
func rewritten(aligned *alignment, was location, neighbours []neighbour) (location, outcome) {
	old, now := aligned.widen(was.span)
	place := location{aligned.after, now}
	if aligned.after.hasGap(now) {
		return location{}, notFound
	}
	if at, ok := editedInPlace(aligned, was, now); ok {
		return at, edited
	}
	wide := aligned.after.around(now, nearby)
	if at, ok := mostAlike(aligned, was, was.from+was.keyLine(), wide, alikeNearby); ok {
		return location{aligned.after, span{at, at + 1}}, edited
	}
	if !anyWritten(aligned, now) {
		return location{}, deleted
	}
	small := old.len() <= was.len()+smallEdit && now.len() <= was.len()+nearby
	contextGone := len(neighbours) > 0 && place.matchContext(neighbours).matched == 0
	if !small || contextGone {
		return location{}, notFound
	}
	if old.len() == now.len() {
		place.span = span{now.from + was.from - old.from, now.to - (old.to - was.to)}
	}
	return place, replaced
}

func anyWritten(aligned *alignment, in span) bool {
	for i := in.from; i < in.to; i++ {
		if _, kept := aligned.backward(i); !kept && aligned.after.digests()[i] != emptyDigest {
			return true
		}
	}
	return false
}

// editedInPlace spans the lines that keep or resemble the anchor's.
func editedInPlace(aligned *alignment, was location, within span) (location, bool) {
	found := span{within.to, within.from} // inside out, so that the first line found sets both ends
	recognised := false
	for i := was.from; i < was.to; i++ {
		at, edit := aligned.forward(i)
		if edit != nil {
			// The lines between a long range's ends add nothing to its extent.
			if recognised && i >= was.from+nearby && i < was.to-nearby {
				continue
			}
			var ok bool
			at, ok = mostAlike(aligned, was, i, span{edit.NewStart, edit.NewEnd}, alikeInPlace)
			if !ok {
				continue
			}
		}
		found = span{min(found.from, at), max(found.to, at+1)}
		recognised = recognised || letters(aligned.after.lines[at]) > 0
	}
	return location{aligned.after, found}, recognised
}

// mostAlike finds the newly written line that an old one most resembles, unless
// it resembles another old line more or two are equally alike.
func mostAlike(aligned *alignment, was location, index int, in span, atLeast float64) (int, bool) {
	words := codeWords(was.doc.lines[index])
	var best []int
	for _, i := range aligned.linesToCompare(words, index, in) {
		switch alike := words.likeness(codeWords(aligned.after.lines[i])); {
		case alike > atLeast:
			best = append(best[:0], i)
			atLeast = alike
		case alike == atLeast:
			best = append(best, i)
		}
	}
	if samePosition, lineForLine := aligned.samePosition(index); len(best) > 1 && lineForLine {
		best = slices.DeleteFunc(best, func(i int) bool { return i != samePosition })
	}
	if len(best) != 1 || hasCloserOrigin(aligned, was, best[0], atLeast) {
		return 0, false
	}
	return best[0], true
}

// hasCloserOrigin reports whether a new line is more like an old line that also
// went, near the anchor but not part of it.
func hasCloserOrigin(aligned *alignment, was location, index int, alike float64) bool {
	words := codeWords(aligned.after.lines[index])
	wide := was.doc.around(was.span, 4*nearby)
	for i := wide.from; i < wide.to; i++ {
		_, edit := aligned.forward(i)
		outsideAnchor := i < was.from || i >= was.to
		if edit != nil && outsideAnchor && words.likeness(codeWords(was.doc.lines[i])) > alike {
			return true
		}
	}
	return false
}
