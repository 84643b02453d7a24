package lifecycle

// bySurroundings finds the place that the anchor's neighbours have gone to, and
// what stands between them there. It is for lines that were rewritten as they
// moved, or whose earlier snapshot is gone.
func (s *search) bySurroundings(docs []*document) (location, outcome, bool) {
	best, context, tied := s.bestSuggestedPlace(docs)
	weak := context.unique < 2 && context.uniqueLetters < distinctiveLetters/2
	if weak {
		return location{}, notFound, false
	}
	// The neighbours went to several places, and the lines may be in any of them.
	if tied {
		return location{}, notFound, true
	}
	stored := s.was.doc.around(s.was.span, contextLines)
	was := location{s.was.doc.slice(stored), span{s.was.from - stored.from, s.was.to - stored.from}}
	window := best.doc.around(best.span, contextLines+nearby)
	at, outcome := rewritten(newAlignment(was.doc, best.doc.slice(window)), was, s.neighbours)
	if !outcome.placed() {
		return location{}, outcome, true
	}
	// With no line kept from below, what replaced the lines looks like what followed them.
	if outcome == replaced && s.aligned == nil && s.was.to == len(s.was.doc.lines) {
		return location{}, notFound, true
	}
	at = location{best.doc, span{window.from + at.from, window.from + at.to}}
	_, hasOrigin := s.origin(at)
	return at, outcome, !hasOrigin && (outcome == edited || context.unique >= 2)
}

// bestSuggestedPlace picks the place with the most unique neighbours around it.
// Tied is set when a place far from it has as many.
func (s *search) bestSuggestedPlace(docs []*document) (best location, context contextMatch, tied bool) {
	for _, at := range s.suggestedPlaces(docs) {
		match := at.matchContext(s.neighbours)
		far := at.doc != best.doc || max(at.from-best.from, best.from-at.from) > 2*nearby
		switch {
		case match.unique > context.unique:
			best = at
			context = match
			tied = false
		case match.unique == context.unique && far:
			tied = true
		}
	}
	return best, context, tied
}

// suggestedPlaces lists where the anchor would be, going by each unique neighbour
// that is not simply where the diff left it.
func (s *search) suggestedPlaces(docs []*document) []location {
	var places []location
	for _, doc := range docs {
		for _, n := range s.neighbours {
			found := doc.find(n.sum)
			if !n.unique || len(found) != 1 {
				continue
			}
			if _, hasOrigin := s.origin(location{doc, span{found[0], found[0] + 1}}); hasOrigin {
				continue
			}
			from := found[0] + 1 + n.gap
			if n.step > 0 {
				from = found[0] - n.gap - s.was.len()
			}
			from = min(max(from, 0), len(doc.lines))
			places = append(places, location{doc, span{from, min(from+s.was.len(), len(doc.lines))}})
		}
	}
	return places
}
