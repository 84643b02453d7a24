package lifecycle

import "slices"

const (
	// alikeInPlace and alikeNearby are how similar a line must be to count as
	// an edit of another: within the same edit, and a few lines from it.
	alikeInPlace, alikeNearby = 0.4, 0.6
	// nearby is how far an edited line is looked for beyond its own edit.
	nearby = 10
	// smallEdit is how many other lines an edit may take for whatever it puts
	// in their place to count as their replacement.
	smallEdit = 2
)

// rewritten finds what became of lines that a diff did not keep whole.
func rewritten(aligned *alignment, was site, neighbours []neighbour) (site, fate) {
	old, now := aligned.widen(was.span)
	place := site{aligned.after, now}
	if slices.Contains(place.text(), gap) {
		return site{}, lost
	}
	if at, ok := editedInPlace(aligned, was, now); ok {
		return at, edited
	}
	wide := aligned.after.around(now, nearby)
	if at, ok := mostAlike(aligned, was, was.from+was.keyLine(), wide, alikeNearby); ok {
		return site{aligned.after, span{at, at + 1}}, edited
	}
	if !anyWritten(aligned, now) {
		return site{}, deleted
	}
	small := old.len() <= was.len()+smallEdit && now.len() <= was.len()+nearby
	if !small || len(neighbours) > 0 && place.support(neighbours).matched == 0 {
		return site{}, lost
	}
	if old.len() == now.len() {
		place.span = span{now.from + was.from - old.from, now.to - (old.to - was.to)}
	}
	return place, replaced
}

func anyWritten(aligned *alignment, in span) bool {
	for i := in.from; i < in.to; i++ {
		if _, kept := aligned.backward(i); !kept && aligned.after.digests()[i] != blank {
			return true
		}
	}
	return false
}

// editedInPlace spans the lines that keep or resemble the anchor's.
func editedInPlace(aligned *alignment, was site, within span) (site, bool) {
	found, recognised := span{within.to, within.from}, false
	for i := was.from; i < was.to; i++ {
		at, edit := aligned.forward(i)
		if edit != nil {
			// The lines between a long range's ends add nothing to its extent.
			if recognised && i >= was.from+nearby && i < was.to-nearby {
				continue
			}
			var ok bool
			if at, ok = mostAlike(aligned, was, i, span{edit.NewStart, edit.NewEnd}, alikeInPlace); !ok {
				continue
			}
		}
		found = span{min(found.from, at), max(found.to, at+1)}
		recognised = recognised || letters(aligned.after.lines[at]) > 0
	}
	return site{aligned.after, found}, recognised
}

// scanReach bounds the lines compared in search of one edited line.
const scanReach = 2000

// mostAlike finds the newly written line that an old one most resembles, unless
// it resembles another old line more or two are equally alike.
func mostAlike(aligned *alignment, was site, index int, in span, atLeast float64) (int, bool) {
	words := codeWords(was.doc.lines[index])
	var best []int
	for i := in.from; i < min(in.to, in.from+scanReach); i++ {
		if !aligned.written(i) {
			continue
		}
		switch alike := words.likeness(codeWords(aligned.after.lines[i])); {
		case alike > atLeast:
			best, atLeast = append(best[:0], i), alike
		case alike == atLeast:
			best = append(best, i)
		}
	}
	if _, edit := aligned.forward(index); len(best) > 1 && edit != nil && edit.OldEnd-edit.OldStart == edit.NewEnd-edit.NewStart {
		facing := edit.NewStart + index - edit.OldStart
		best = slices.DeleteFunc(best, func(i int) bool { return i != facing })
	}
	if len(best) != 1 || hasCloserOrigin(aligned, was, best[0], atLeast) {
		return 0, false
	}
	return best[0], true
}

// hasCloserOrigin reports whether a new line is more like an old line that also
// went, near the anchor but not part of it.
func hasCloserOrigin(aligned *alignment, was site, index int, alike float64) bool {
	words := codeWords(aligned.after.lines[index])
	wide := was.doc.around(was.span, 4*nearby)
	for i := wide.from; i < wide.to; i++ {
		_, edit := aligned.forward(i)
		if edit != nil && (i < was.from || i >= was.to) && words.likeness(codeWords(was.doc.lines[i])) > alike {
			return true
		}
	}
	return false
}

// bySurroundings finds the place that the anchor's neighbours have gone to, and
// what stands between them there. It is for lines that were rewritten as they
// moved, or whose earlier snapshot is gone.
func (s *search) bySurroundings(docs []*document) (site, fate, bool) {
	var best site
	var bestSupport support
	tied := false
	for _, at := range s.suggestedPlaces(docs) {
		support := at.support(s.neighbours)
		switch far := at.doc != best.doc || max(at.from-best.from, best.from-at.from) > 2*nearby; {
		case support.rare > bestSupport.rare:
			best, bestSupport, tied = at, support, false
		case support.rare == bestSupport.rare && far:
			tied = true
		}
	}
	if tied || bestSupport.rare < 2 && bestSupport.rareLetters < telling/2 {
		return site{}, lost, false
	}
	stored := s.was.doc.around(s.was.span, contextLines)
	was := site{s.was.doc.slice(stored), span{s.was.from - stored.from, s.was.to - stored.from}}
	window := best.doc.around(best.span, contextLines+nearby)
	at, fate := rewritten(newAlignment(was.doc, best.doc.slice(window)), was, s.neighbours)
	if !fate.placed() {
		return site{}, fate, true
	}
	// With no line kept from below, what replaced the lines looks like what followed them.
	if fate == replaced && s.aligned == nil && s.was.to == len(s.was.doc.lines) {
		return site{}, lost, true
	}
	at = site{best.doc, span{window.from + at.from, window.from + at.to}}
	_, owned := s.owner(at)
	return at, fate, !owned && (fate == edited || bestSupport.rare >= 2)
}

// suggestedPlaces lists where the anchor would be, going by each rare neighbour
// that is not simply where the diff left it.
func (s *search) suggestedPlaces(docs []*document) []site {
	var places []site
	for _, doc := range docs {
		for _, n := range s.neighbours {
			found := doc.find(n.sum)
			if !n.rare || len(found) != 1 {
				continue
			}
			if _, owned := s.owner(site{doc, span{found[0], found[0] + 1}}); owned {
				continue
			}
			from := found[0] + 1 + n.gap
			if n.step > 0 {
				from = found[0] - n.gap - s.was.len()
			}
			from = min(max(from, 0), len(doc.lines))
			places = append(places, site{doc, span{from, min(from+s.was.len(), len(doc.lines))}})
		}
	}
	return places
}

// slice is part of a document as a document of its own.
func (d *document) slice(part span) *document {
	return &document{path: d.path, side: d.side, lines: d.lines[part.from:part.to], partial: true}
}
