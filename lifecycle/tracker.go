package lifecycle

import (
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// A fate is what a push did to an anchor's lines.
type fate int

const (
	lost     fate = iota // nothing says where they are
	deleted              // they are gone, and nothing took their place
	replaced             // unlike code stands exactly where they were
	edited               // they were changed and are recognisable
	kept                 // they are as they were, white space aside
)

func (f fate) placed() bool { return f >= replaced }

// A move is where an anchor is now. Without a place it is the old anchor.
type move struct {
	anchor    model.Anchor
	placement model.Placement
	fate      fate
}

func nowhere(a model.Anchor, why fate) move { return move{a, model.Outdated, why} }

// A Tracker brings anchors and findings from earlier snapshots to the current
// one. It reads each file once, and is not safe for concurrent use.
type Tracker struct {
	now      *state
	earlier  func(key string) (Snapshot, bool)
	passages map[string]*passage
}

// NewTracker tracks into a snapshot. Earlier looks up another by its key. Where
// it is nil or reports false, an anchor's stored lines are searched for.
func NewTracker(now Snapshot, earlier func(key string) (Snapshot, bool)) *Tracker {
	return &Tracker{now: newState(now), earlier: earlier, passages: map[string]*passage{}}
}

// passage is nil when the earlier snapshot cannot be had.
func (t *Tracker) passage(key string) *passage {
	p, tried := t.passages[key]
	if !tried && key != "" && t.earlier != nil {
		if then, ok := t.earlier(key); ok {
			p = newPassage(newState(then), t.now)
		}
		t.passages[key] = p
	}
	return p
}

// Move finds an anchor's place in the current snapshot. When it has none, the
// anchor comes back unchanged as Outdated, and can be tried at the next head.
func (t *Tracker) Move(a model.Anchor, was model.Placement) (model.Anchor, model.Placement) {
	m := t.move(a, was)
	return m.anchor, m.placement
}

func (t *Tracker) move(a model.Anchor, was model.Placement) move {
	switch {
	case a.Snapshot == t.now.Key && was != model.Outdated:
		return move{a, was, kept}
	case a.Line == 0:
		return t.moveFile(a)
	}
	at, fate := t.locate(a)
	// Whatever turns up later where deleted lines once were is not theirs.
	if fate == replaced && was == model.Outdated {
		fate = lost
	}
	if !fate.placed() {
		// Lines that the base itself dropped say nothing of the author's work.
		if fate == deleted && a.Side == model.Left {
			fate = lost
		}
		return nowhere(a, fate)
	}
	anchor, placement := settle(t.now.files[at.doc.path], at.doc.anchor(t.now.Key, at.span))
	// New indentation alone can change what looks like a function.
	if p := t.passage(a.Snapshot); p != nil && fate == kept && a.Scope != "" && anchor.Scope != a.Scope && p.sameScope(a, at) {
		anchor.Scope = a.Scope
	}
	if a.Deleted && !anchor.Deleted {
		return nowhere(a, deleted)
	}
	return move{anchor, placement, fate}
}

func (t *Tracker) locate(a model.Anchor) (site, fate) {
	s, exact := t.newSearch(a)
	if s.was.len() == 0 {
		return site{}, lost
	}
	at, fate := s.run()
	// Lines that left the hunks of a patch may still be in its file.
	if fate.placed() && at.doc == s.home && !exact || fate == deleted && !s.home.whole() {
		return site{}, lost
	}
	return at, fate
}

// newSearch starts from the earlier snapshot if it can. Exact is false when the
// home file is a stand-in, whose line numbers may be wrong.
func (t *Tracker) newSearch(a model.Anchor) (s *search, exact bool) {
	s = &search{now: t.now, was: excerpt(a)}
	if p := t.passage(a.Snapshot); p != nil {
		before := p.then.doc(a.Path, a.Side)
		if at, ok := before.span(a.StartLine, a.Line); ok {
			s.was, s.passage = site{before, at}, p
			s.aligned, exact = p.follow(a.Path, a.Side)
			s.home = s.aligned.after
		}
	}
	if s.home == nil {
		s.home, exact = t.now.doc(t.now.currentName(a.Path), a.Side), true
	}
	s.neighbours = s.was.neighbours()
	s.family = sync.OnceValue(func() family { return familyOf(s.was, a.Heading) })
	return s, exact
}

// currentName follows a rename that the change itself shows.
func (s *state) currentName(path string) string {
	if _, changed := s.files[path]; !changed {
		if file, ok := s.byBase[path]; ok {
			return file.Path
		}
	}
	return path
}

// moveFile follows a remark on a whole file.
func (t *Tracker) moveFile(a model.Anchor) move {
	path := t.now.currentName(a.Path)
	p := t.passage(a.Snapshot)
	if p != nil {
		path = p.successor(a.Path, model.Right)
	}
	if file, ok := t.now.files[path]; ok {
		return move{wholeFile(t.now.Key, file), model.WholeFile, kept}
	}
	if p == nil {
		return nowhere(a, lost)
	}
	added := addedDigests(p.then.files[a.Path])
	leads := t.now.leads(model.Right, added, func(f model.File) bool { return !p.untouched(f, model.Right) })
	if _, withdrawn := p.withdrawn(p.then.files[a.Path]); len(leads) > 0 || !withdrawn {
		return nowhere(a, lost)
	}
	return nowhere(a, deleted)
}
