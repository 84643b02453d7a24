package lifecycle

import "slices"

// A candidate is a place that holds the anchor's very lines.
type candidate struct {
	site
	support
	mapped bool // the diff leads here
}

// candidates finds the copies of the lines that no other code has a better
// claim to.
func (s *search) candidates(docs []*document) []candidate {
	key, sums := s.was.keyLine(), s.was.digests()
	var found []candidate
	for _, doc := range docs {
		places := doc.find(sums[key])
		// Of many like lines, only those in the anchor's own function can convince.
		if len(places) > 1 && len(sums) == 1 {
			territory := s.family().territory(doc)
			if at, ok := s.mapped(); ok && doc == s.home {
				territory = append(territory, at.span)
			}
			places = slices.DeleteFunc(slices.Clone(places), func(i int) bool { return !covers(territory, i) })
		}
		for _, index := range places {
			from := index - key
			if !doc.holds(from, sums) {
				continue
			}
			c := candidate{site: site{doc, span{from, from + len(sums)}}}
			c.support = c.site.support(s.neighbours)
			owner, owned := s.owner(c.site)
			c.mapped = owned && owner == s.was
			if c.mapped || !owned || s.outranks(owner, c) {
				found = append(found, c)
			}
		}
	}
	return found
}

// owner is the earlier code that the diff maps onto a site.
func (s *search) owner(at site) (site, bool) {
	aligned := s.alignment(at.doc)
	if aligned == nil {
		return site{}, false
	}
	from, kept := aligned.backward(at.from)
	return site{aligned.before, span{from, from + at.len()}}, kept && aligned.before.holds(from, at.digests())
}

// outranks reports whether the anchor fits a place better than its owner does.
// A diff pairs like lines of unrelated blocks when the blocks change places.
func (s *search) outranks(owner site, c candidate) bool {
	if family := s.family(); family.heading != blank && family.holds(c.site) && !family.holds(owner) {
		return true
	}
	return c.rare > 0 && c.rare > c.site.support(owner.neighbours()).rare
}

// best picks the candidate that the surroundings single out, if they do.
func (s *search) best(candidates []candidate) (best candidate, ok bool) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !s.convincing(c) })
	candidates = top(candidates, func(c candidate) int { return c.rare })
	candidates = top(candidates, func(c candidate) int { return c.score })
	if len(candidates) > 1 && s.aligned != nil {
		// Further out, a copy must agree best both ways: one that agrees above
		// and one that agrees below have an equal claim.
		up := top(candidates, func(c candidate) int { up, _ := agreement(s.was, c.site); return up })
		down := top(candidates, func(c candidate) int { _, down := agreement(s.was, c.site); return down })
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
			best, most = append(best[:0], item), m
		case m == most:
			best = append(best, item)
		}
	}
	return best
}

// convincing reports whether enough speaks for a candidate that it is not just
// a like line in unrelated code.
func (s *search) convincing(c candidate) bool {
	lines, own := c.rare, 0
	// An excerpt cannot show that the lines were not in another file all along.
	if s.aligned != nil || c.doc == s.home || c.rare > 0 {
		for i, sum := range c.digests() {
			n := letters(c.doc.lines[c.from+i])
			if n > 0 && len(s.was.doc.find(sum)) == 1 && len(c.doc.find(sum)) == 1 {
				lines, own = lines+1, own+n
			}
		}
	}
	count := own + c.rareLetters
	intact := c.score == 2*len(s.neighbours)
	switch {
	case own < telling && !s.family().holds(c.site):
		return false
	case c.mapped:
		return c.rare > 0 || s.family().heading != blank || 2*c.matched >= len(s.neighbours) || 2*count >= telling
	case intact && (len(s.neighbours) > 1 || c.doc == s.home && lines > 0):
		return true
	}
	return lines >= tellingLines || count >= telling
}
