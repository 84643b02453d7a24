package lifecycle

import (
	"iter"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// telling is how many letters, in lines that occur only once, show that two
	// places hold the same code. Boilerplate such as an error check has fewer.
	telling = 24
	// tellingLines is the same measure for short lines.
	tellingLines = 3
	// maxLeads is how many other files are read in search of one anchor.
	maxLeads = 8
)

// A search looks for one anchor's lines in the current snapshot.
type search struct {
	now        *state
	was        site
	neighbours []neighbour
	family     func() family
	home       *document // the file that they were in, as it is now

	// These are nil when the earlier snapshot is gone and was is an excerpt.
	passage *passage
	aligned *alignment
}

// run tries the very lines first, then what they may have been rewritten to.
func (s *search) run() (site, fate) {
	if s.aligned != nil && len(s.aligned.edits) == 0 {
		return site{s.home, s.was.span}, kept
	}
	if at, ok := s.stayed(); ok {
		return at, kept
	}
	docs := s.documents()
	candidates := s.candidates(docs)
	best, found := s.best(candidates)
	if found && (best.mapped || best.rare > 0) {
		return best.site, kept
	}

	var at site
	fate := lost
	if _, mapped := s.mapped(); s.aligned != nil && !mapped {
		at, fate = rewritten(s.aligned, s.was, s.neighbours)
	}
	if fate.placed() && !s.inFamily(at, fate) {
		fate = lost
	}
	ambiguous := slices.ContainsFunc(candidates, s.convincing)
	switch {
	case fate == edited && !sameCode(at.text(), s.was.text()):
		return at, fate
	case found:
		return best.site, kept
	case ambiguous:
		return site{}, lost
	}
	if there, how, ok := s.bySurroundings(docs); ok && s.inFamily(there, how) && (how == edited || s.aligned == nil || fate == deleted) {
		at, fate = there, how
	}
	// Like lines that nothing singles out are not the anchor's, edited or not.
	if fate == deleted && s.elsewhere() || fate == edited && sameCode(at.text(), s.was.text()) {
		return site{}, lost
	}
	return at, fate
}

// inFamily reports whether rewritten lines are still in the anchor's function.
func (s *search) inFamily(at site, how fate) bool {
	if !how.placed() || s.family().heading == blank {
		return true
	}
	overruns := at.to > at.doc.scope(span{at.from, at.from + 1}).to
	return s.family().holds(at) && (how != replaced || !overruns)
}

// mapped is where the diff puts the lines, if it keeps them all together.
func (s *search) mapped() (site, bool) {
	if s.aligned == nil {
		return site{}, false
	}
	from, edit := s.aligned.forward(s.was.from)
	return site{s.home, span{from, from + s.was.len()}}, edit == nil && s.home.holds(from, s.was.digests())
}

// stayed is the common case, which needs no search: the diff keeps the lines in
// their function, among most of their neighbours, and some of all this is rare.
func (s *search) stayed() (site, bool) {
	at, ok := s.mapped()
	if !ok {
		return site{}, false
	}
	support, rare := at.support(s.neighbours), 0
	for _, n := range s.neighbours {
		if n.rare {
			rare++
		}
	}
	key := s.was.digests()[s.was.keyLine()]
	alone := len(s.was.doc.find(key)) == 1 && len(s.home.find(key)) == 1
	intact := support.score == 2*len(s.neighbours)
	return at, (intact || alone || support.rare == rare) && support.rare > 0 && s.family().holds(at)
}

// documents lists the home file and the others that may hold the lines.
func (s *search) documents() []*document {
	sums := []digest{s.was.digests()[s.was.keyLine()]}
	for _, n := range s.neighbours {
		sums = append(sums, n.sum)
	}
	side := s.was.doc.side
	leads := s.now.leads(side, sums, func(f model.File) bool {
		return f.Path != s.home.path && (s.passage == nil || !s.passage.untouched(f, side))
	})
	docs := []*document{s.home}
	for _, lead := range leads[:min(len(leads), maxLeads)] {
		docs = append(docs, s.now.doc(lead.path, side))
	}
	for doc, exact := range s.restored(sums) {
		if exact && !slices.Contains(docs, doc) {
			docs = append(docs, doc)
		}
	}
	return docs
}

// restored yields the files to which the push gave back any of some lines. Where
// the base has them, they are in no hunk. Exact is as in passage.follow.
func (s *search) restored(sums []digest) iter.Seq2[*document, bool] {
	return func(yield func(doc *document, exact bool) bool) {
		if s.passage == nil || s.was.doc.side == model.Left {
			return
		}
		leads := s.passage.then.leads(model.Left, sums, func(f model.File) bool { return f.Path != s.was.doc.path })
		for _, lead := range leads[:min(len(leads), maxLeads)] {
			aligned, exact := s.passage.follow(lead.path, model.Right)
			regained := func(sum digest) bool { return len(aligned.after.find(sum)) > len(aligned.before.find(sum)) }
			if slices.ContainsFunc(sums, regained) && !yield(aligned.after, exact) {
				return
			}
		}
	}
}

// alignment sets a document against its earlier self, if that is known.
func (s *search) alignment(doc *document) *alignment {
	if doc == s.home || s.passage == nil {
		return s.aligned
	}
	return s.passage.align(doc.path, doc.side)
}

// elsewhere reports whether the line that says most is anywhere in the change,
// or back in a file that the change had taken it from.
func (s *search) elsewhere() bool {
	sum := s.was.digests()[s.was.keyLine()]
	for range s.restored([]digest{sum}) {
		return true
	}
	return len(s.home.find(sum)) > 0 || len(s.now.showing(s.was.doc.side, sum)) > 0 || s.renamedElsewhere()
}
