package lifecycle

import (
	"iter"
	"slices"
)

// A function is the one that an anchor's lines were in. Boilerplate, such as an
// error check, is the same code only within that function.
type function struct {
	was        location // as far as it is known
	heading    string   // its first line
	headingSum digest
	// unique holds the letters of each line that occurs once in its document,
	// and uniqueLetters is their sum.
	unique        map[digest]int
	uniqueLetters int
}

func enclosingFunction(was location, heading string) function {
	f := function{
		was:        location{was.doc, was.doc.scope(was.span)},
		heading:    heading,
		headingSum: emptyDigest.addText(heading),
		unique:     map[digest]int{},
	}
	for sum, n := range f.was.uniqueLines() {
		f.unique[sum] = n
		f.uniqueLetters += n
	}
	return f
}

// exists is false when the lines were in no function.
func (f function) exists() bool { return f.headingSum != emptyDigest }

// uniqueLines yields the lines that occur once in the document, with their letters.
func (l location) uniqueLines() iter.Seq2[digest, int] {
	return func(yield func(digest, int) bool) {
		for i, sum := range l.digests() {
			if l.doc.hasOnce(sum) && !yield(sum, letters(l.doc.lines[l.from+i])) {
				return
			}
		}
	}
}

// possibleScopes lists the functions of a document that may be this one.
func (f function) possibleScopes(doc *document) []span {
	if !f.exists() {
		return []span{{0, len(doc.lines)}}
	}
	sharedLines := slices.Clone(doc.find(f.headingSum))
	for sum := range f.unique {
		if found := doc.find(sum); len(found) == 1 {
			sharedLines = append(sharedLines, found[0])
		}
	}
	var scopes []span
	for _, line := range sharedLines {
		if !covers(scopes, line) {
			scopes = append(scopes, doc.scope(span{line, line + 1}))
		}
	}
	return scopes
}

func covers(spans []span, index int) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.from <= index && index < s.to })
}

// contains reports whether a location is in the same function, perhaps renamed,
// or in one that was split off from it.
func (f function) contains(at location) bool {
	if !f.exists() {
		return true
	}
	scope := location{at.doc, at.doc.scope(at.span)}
	sameHeading := scope.len() > 0 && scope.digests()[0] == f.headingSum
	return sameHeading || f.headingEdited(scope) || f.sharesBody(scope)
}

// headingEdited reports a function whose first line is new, and that has either
// most of the old first line or the whole of the old body.
func (f function) headingEdited(scope location) bool {
	if scope.len() == 0 {
		return false
	}
	oldHeadingRemains := len(scope.doc.find(f.headingSum)) > 0
	newHeadingExisted := len(f.was.doc.find(scope.digests()[0])) > 0
	if oldHeadingRemains || newHeadingExisted {
		return false
	}
	sameBody := !f.was.doc.partial && f.was.len() > 1 && slices.Equal(scope.digests()[1:], f.was.digests()[1:])
	return sameBody || codeWords(f.heading).likeness(codeWords(scope.text()[0])) >= alikeNearby
}

// sharesBody compares two functions by the letters of their unique lines. They
// must share half of the smaller one or, when that is little, of the larger.
func (f function) sharesBody(scope location) bool {
	if !slices.ContainsFunc(scope.digests(), func(sum digest) bool { return f.unique[sum] > 0 }) {
		return false
	}
	var theirs, shared int
	for sum, n := range scope.uniqueLines() {
		theirs += n
		shared += f.unique[sum]
	}
	const plenty = distinctiveLetters * 4 / 3
	if shared >= plenty {
		return 2*shared >= min(f.uniqueLetters, theirs)
	}
	return !f.was.doc.partial && shared > 0 && 2*shared >= max(f.uniqueLetters, theirs)
}
