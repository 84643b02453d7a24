package lifecycle

import "slices"

// A candidate is a place that holds the anchor's exact lines.
type candidate struct {
	location
	contextMatch
	mapped bool // the diff leads here
}

// candidates finds the copies of the lines that no other code has a better
// claim to.
func (s *search) candidates(docs []*document) []candidate {
	key := s.was.keyLine()
	sums := s.was.digests()
	var found []candidate
	for _, doc := range docs {
		places := doc.find(sums[key])
		// Of many equal lines, only those in the anchor's own function are plausible.
		if len(places) > 1 && len(sums) == 1 {
			scopes := s.function().possibleScopes(doc)
			if at, ok := s.mapped(); ok && doc == s.ownFile {
				scopes = append(scopes, at.span)
			}
			places = slices.DeleteFunc(slices.Clone(places), func(i int) bool { return !covers(scopes, i) })
		}
		for _, index := range places {
			from := index - key
			if !doc.holds(from, sums) {
				continue
			}
			c := candidate{location: location{doc, span{from, from + len(sums)}}}
			c.contextMatch = c.matchContext(s.neighbours)
			origin, hasOrigin := s.origin(c.location)
			c.mapped = hasOrigin && origin == s.was
			if c.mapped || !hasOrigin || s.fitsBetter(origin, c) {
				found = append(found, c)
			}
		}
	}
	return found
}

// origin is the earlier code that the diff maps onto a location.
func (s *search) origin(at location) (location, bool) {
	aligned := s.alignment(at.doc)
	if aligned == nil {
		return location{}, false
	}
	from, kept := aligned.backward(at.from)
	return location{aligned.before, span{from, from + at.len()}}, kept && aligned.before.holds(from, at.digests())
}

// fitsBetter reports whether the anchor fits a candidate better than the code
// that the diff maps there. A diff pairs equal lines of unrelated blocks when the
// blocks change places.
func (s *search) fitsBetter(origin location, c candidate) bool {
	function := s.function()
	if function.exists() && function.contains(c.location) && !function.contains(origin) {
		return true
	}
	return c.unique > 0 && c.unique > c.matchContext(origin.neighbours()).unique
}

// best picks the candidate that the surroundings single out, if they do.
func (s *search) best(candidates []candidate) (best candidate, ok bool) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !s.plausible(c) })
	candidates = top(candidates, func(c candidate) int { return c.unique })
	candidates = top(candidates, func(c candidate) int { return c.score })
	if len(candidates) > 1 && s.aligned != nil {
		// Further out, a copy must agree best both ways: one that agrees above
		// and one that agrees below have an equal claim.
		up := top(candidates, func(c candidate) int { up, _ := agreement(s.was, c.location); return up })
		down := top(candidates, func(c candidate) int { _, down := agreement(s.was, c.location); return down })
		candidates = slices.DeleteFunc(up, func(c candidate) bool { return !slices.Contains(down, c) })
	}
	if len(candidates) != 1 {
		return candidate{}, false
	}
	return candidates[0], true
}

// top keeps the items with the highest measure.
func top[T any](items []T, measure func(T) int) []T {
	if len(items) < 2 {
		return items
	}
	var best []T
	most := 0
	for _, item := range items {
		switch m := measure(item); {
		case len(best) == 0 || m > most:
			best = append(best[:0], item)
			most = m
		case m == most:
			best = append(best, item)
		}
	}
	return best
}

// plausible reports whether enough speaks for a candidate that it is not just
// an equal line in unrelated code.
func (s *search) plausible(c candidate) bool {
	ownLines, ownLetters := s.uniqueOwnLines(c)
	if ownLetters < distinctiveLetters && !s.function().contains(c.location) {
		return false
	}
	uniqueLines := ownLines + c.unique
	uniqueLetters := ownLetters + c.uniqueLetters
	if c.mapped {
		// The diff already points here, so half the usual evidence will do.
		contextAgrees := c.unique > 0 || 2*c.matched >= len(s.neighbours)
		fairlyDistinctive := 2*uniqueLetters >= distinctiveLetters
		return s.function().exists() || contextAgrees || fairlyDistinctive
	}
	uniqueInOwnFile := c.doc == s.ownFile && uniqueLines > 0
	if c.intact(s.neighbours) && (len(s.neighbours) > 1 || uniqueInOwnFile) {
		return true
	}
	return uniqueLines >= distinctiveLines || uniqueLetters >= distinctiveLetters
}

// uniqueOwnLines counts those of a candidate's lines that occur once in both the
// earlier file and its own, and their letters.
func (s *search) uniqueOwnLines(c candidate) (lineCount, letterCount int) {
	// An excerpt cannot show that the lines were not in another file all along.
	if s.aligned == nil && c.doc != s.ownFile && c.unique == 0 {
		return 0, 0
	}
	for i, sum := range c.digests() {
		n := letters(c.doc.lines[c.from+i])
		if n > 0 && s.was.doc.hasOnce(sum) && c.doc.hasOnce(sum) {
			lineCount++
			letterCount += n
		}
	}
	return lineCount, letterCount
}
