package lifecycle

import (
	"iter"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// distinctiveLetters is how many letters, in unique lines, show that two
	// places hold the same code. An error check has fewer.
	distinctiveLetters = 24
	// distinctiveLines is the same measure for short lines.
	distinctiveLines = 3
	// maxFilesSearched is how many other files are read in search of one anchor.
	maxFilesSearched = 8
)

// A search looks for one anchor's lines in the current snapshot.
type search struct {
	now        *snapshotIndex
	was        location
	neighbours []neighbour
	function   func() function
	ownFile    *document // the file that they were in, as it is now

	// These are nil when the earlier snapshot is gone and was is an excerpt.
	pair    *snapshotPair
	aligned *alignment
}

// run tries the exact lines first, then what they may have been rewritten to.
func (s *search) run() (location, outcome) {
	if s.aligned != nil && len(s.aligned.edits) == 0 {
		return location{s.ownFile, s.was.span}, kept
	}
	if at, ok := s.stayed(); ok {
		return at, kept
	}
	docs := s.documents()
	candidates := s.candidates(docs)
	best, found := s.best(candidates)
	if found && (best.mapped || best.unique > 0) {
		return best.location, kept
	}

	var at location
	outcome := notFound
	if _, mapped := s.mapped(); s.aligned != nil && !mapped {
		at, outcome = rewritten(s.aligned, s.was, s.neighbours)
	}
	if outcome.placed() && !s.inSameFunction(at, outcome) {
		outcome = notFound
	}
	ambiguous := slices.ContainsFunc(candidates, s.plausible)
	switch {
	case outcome == edited && !sameCode(at.text(), s.was.text()):
		return at, outcome
	case found:
		return best.location, kept
	case ambiguous:
		return location{}, notFound
	}
	there, how, ok := s.bySurroundings(docs)
	beatsDiff := how == edited || s.aligned == nil || outcome == deleted
	if ok && beatsDiff && s.inSameFunction(there, how) {
		at = there
		outcome = how
	}
	// Equal lines that nothing singles out are not the anchor's, edited or not.
	mayHaveMoved := outcome == deleted && s.elsewhere()
	onlyACopy := outcome == edited && sameCode(at.text(), s.was.text())
	if mayHaveMoved || onlyACopy {
		return location{}, notFound
	}
	return at, outcome
}

// inSameFunction reports whether rewritten lines are still in the anchor's function.
func (s *search) inSameFunction(at location, how outcome) bool {
	if !how.placed() || !s.function().exists() {
		return true
	}
	overruns := at.to > at.doc.scope(span{at.from, at.from + 1}).to
	return s.function().contains(at) && (how != replaced || !overruns)
}

// mapped is where the diff puts the lines, if it keeps them all together.
func (s *search) mapped() (location, bool) {
	if s.aligned == nil {
		return location{}, false
	}
	from, edit := s.aligned.forward(s.was.from)
	return location{s.ownFile, span{from, from + s.was.len()}}, edit == nil && s.ownFile.holds(from, s.was.digests())
}

// stayed is the common case, which needs no search: the diff keeps the lines in
// their function, among most of their neighbours, and some of all this is unique.
func (s *search) stayed() (location, bool) {
	at, ok := s.mapped()
	if !ok {
		return location{}, false
	}
	context := at.matchContext(s.neighbours)
	if context.unique == 0 {
		return location{}, false
	}
	uniqueNeighbours := 0
	for _, n := range s.neighbours {
		if n.unique {
			uniqueNeighbours++
		}
	}
	key := s.was.digests()[s.was.keyLine()]
	keyIsUnique := s.was.doc.hasOnce(key) && s.ownFile.hasOnce(key)
	unmistakable := keyIsUnique || context.intact(s.neighbours) || context.unique == uniqueNeighbours
	return at, unmistakable && s.function().contains(at)
}

// documents lists the anchor's own file and the others that may hold the lines.
func (s *search) documents() []*document {
	sums := []digest{s.was.digests()[s.was.keyLine()]}
	for _, n := range s.neighbours {
		sums = append(sums, n.sum)
	}
	side := s.was.doc.side
	hits := s.now.rankFiles(side, sums, func(f model.File) bool {
		return f.Path != s.ownFile.path && (s.pair == nil || !s.pair.untouched(f, side))
	})
	docs := []*document{s.ownFile}
	for _, hit := range hits[:min(len(hits), maxFilesSearched)] {
		docs = append(docs, s.now.doc(hit.path, side))
	}
	for doc, exact := range s.restored(sums) {
		if exact && !slices.Contains(docs, doc) {
			docs = append(docs, doc)
		}
	}
	return docs
}

// restored yields the files to which the push gave back any of some lines. Where
// the base has them, they are in no hunk. Exact is as in snapshotPair.follow.
func (s *search) restored(sums []digest) iter.Seq2[*document, bool] {
	return func(yield func(doc *document, exact bool) bool) {
		if s.pair == nil || s.was.doc.side == model.Left {
			return
		}
		hits := s.pair.then.rankFiles(model.Left, sums, func(f model.File) bool { return f.Path != s.was.doc.path })
		for _, hit := range hits[:min(len(hits), maxFilesSearched)] {
			aligned, exact := s.pair.follow(hit.path, model.Right)
			regained := func(sum digest) bool { return len(aligned.after.find(sum)) > len(aligned.before.find(sum)) }
			if slices.ContainsFunc(sums, regained) && !yield(aligned.after, exact) {
				return
			}
		}
	}
}

// alignment compares a document with its earlier self, if that is known.
func (s *search) alignment(doc *document) *alignment {
	if doc == s.ownFile || s.pair == nil {
		return s.aligned
	}
	return s.pair.align(doc.path, doc.side)
}

// elsewhere reports whether the key line may be anywhere in the change,
// or back in a file that the change had taken it from.
func (s *search) elsewhere() bool {
	sum := s.was.digests()[s.was.keyLine()]
	for range s.restored([]digest{sum}) {
		return true
	}
	if len(s.ownFile.find(sum)) > 0 || len(s.now.filesShowing(s.was.doc.side, sum)) > 0 {
		return true
	}
	found, complete := s.renamedElsewhere()
	return found || !complete
}
