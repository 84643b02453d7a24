package lifecycle

import (
	"iter"
	"slices"
)

// A family is the function that an anchor's lines were in. Lines that say
// little, such as an error check, are the same code only within that function.
type family struct {
	was     site // the function, as far as it is known
	title   string
	heading digest // of title, and blank when the lines were in no function
	// members holds the letters of each line that occurs once in its document.
	members map[digest]int
	letters int
}

func familyOf(was site, heading string) family {
	f := family{was: site{was.doc, was.doc.scope(was.span)}, title: heading, heading: blank.addText(heading), members: map[digest]int{}}
	for sum, n := range f.was.rareLines() {
		f.members[sum], f.letters = n, f.letters+n
	}
	return f
}

// rareLines yields the lines that occur once in the document, with their letters.
func (s site) rareLines() iter.Seq2[digest, int] {
	return func(yield func(digest, int) bool) {
		for i, sum := range s.digests() {
			if len(s.doc.find(sum)) == 1 && !yield(sum, letters(s.doc.lines[s.from+i])) {
				return
			}
		}
	}
}

// territory lists the functions of a document that may be the family's.
func (f family) territory(doc *document) []span {
	if f.heading == blank {
		return []span{{0, len(doc.lines)}}
	}
	seeds := slices.Clone(doc.find(f.heading))
	for sum := range f.members {
		if found := doc.find(sum); len(found) == 1 {
			seeds = append(seeds, found[0])
		}
	}
	var scopes []span
	for _, seed := range seeds {
		if !covers(scopes, seed) {
			scopes = append(scopes, doc.scope(span{seed, seed + 1}))
		}
	}
	return scopes
}

func covers(spans []span, index int) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.from <= index && index < s.to })
}

// holds reports whether a site is in the same function, perhaps renamed, or in
// one that was split off from it.
func (f family) holds(at site) bool {
	scope := site{at.doc, at.doc.scope(at.span)}
	if f.heading == blank || scope.len() > 0 && scope.digests()[0] == f.heading {
		return true
	}
	if f.retitled(scope) {
		return true
	}
	if !slices.ContainsFunc(scope.digests(), func(sum digest) bool { return f.members[sum] > 0 }) {
		return false
	}
	var theirs, shared int
	for sum, n := range scope.rareLines() {
		theirs, shared = theirs+n, shared+f.members[sum]
	}
	const plenty = telling * 4 / 3
	if shared >= plenty {
		return 2*shared >= min(f.letters, theirs)
	}
	return !f.was.doc.partial && shared > 0 && 2*shared >= max(f.letters, theirs)
}

// retitled reports a function whose first line is new, and that has either most
// of the old one or the whole of the old body.
func (f family) retitled(scope site) bool {
	if scope.len() == 0 || len(scope.doc.find(f.heading)) > 0 || len(f.was.doc.find(scope.digests()[0])) > 0 {
		return false
	}
	sameBody := !f.was.doc.partial && f.was.len() > 1 && slices.Equal(scope.digests()[1:], f.was.digests()[1:])
	return sameBody || codeWords(f.title).likeness(codeWords(scope.text()[0])) >= alikeNearby
}
