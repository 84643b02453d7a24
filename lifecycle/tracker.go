package lifecycle

import (
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// An outcome is what a push did to an anchor's lines.
type outcome int

const (
	notFound outcome = iota // nothing says where they are
	deleted                 // they are gone, and nothing took their place
	replaced                // different code stands exactly where they were
	edited                  // they were changed and are recognisable
	kept                    // they are as they were, white space aside
)

func (o outcome) placed() bool { return o >= replaced }

// A move is where an anchor is now. Without a place it is the old anchor.
type move struct {
	anchor    model.Anchor
	placement model.Placement
	outcome   outcome
}

func outdated(a model.Anchor, why outcome) move { return move{a, model.Outdated, why} }

// A Tracker brings anchors and findings from earlier snapshots to the current
// one. It reads each file once, and is not safe for concurrent use.
type Tracker struct {
	now     *snapshotIndex
	earlier func(key string) (Snapshot, bool)
	pairs   map[string]*snapshotPair
}

// NewTracker tracks into a snapshot. Earlier looks up another by its key. Where
// it is nil or reports false, an anchor's stored lines are searched for.
func NewTracker(now Snapshot, earlier func(key string) (Snapshot, bool)) *Tracker {
	return &Tracker{now: newSnapshotIndex(now), earlier: earlier, pairs: map[string]*snapshotPair{}}
}

// pairWith is nil when the earlier snapshot cannot be had.
func (t *Tracker) pairWith(key string) *snapshotPair {
	p, tried := t.pairs[key]
	if !tried && key != "" && t.earlier != nil {
		if then, ok := t.earlier(key); ok {
			p = newSnapshotPair(newSnapshotIndex(t.withBaseFiles(then)), t.now)
		}
		t.pairs[key] = p
	}
	return p
}

// withBaseFiles lets an earlier snapshot read the files that it left alone. It
// keeps no copy of them, but they are as the base has them, if that is unchanged.
func (t *Tracker) withBaseFiles(then Snapshot) Snapshot {
	own := then.Content
	sameBase := then.Change.Base != "" && then.Change.Base == t.now.Change.Base
	if !sameBase || own == nil || t.now.Content == nil {
		return then
	}
	then.Content = func(path string, side model.Side) ([]byte, bool) {
		if content, ok := own(path, side); ok {
			return content, true
		}
		if slices.ContainsFunc(then.Change.Files, func(f model.File) bool { return f.Path == path || f.OldPath == path }) {
			return nil, false
		}
		return t.now.Content(t.now.currentName(path), model.Left)
	}
	return then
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
	case a.Path == "":
		a.Snapshot = t.now.Key
		return move{a, model.WholeChange, kept}
	case a.Line == 0:
		return t.moveFile(a)
	}
	at, outcome := t.locate(a)
	// Whatever turns up later where deleted lines once were is not theirs.
	if outcome == replaced && was == model.Outdated {
		outcome = notFound
	}
	if !outcome.placed() {
		// Lines that the base itself dropped say nothing of the author's work.
		if outcome == deleted && a.Side == model.Left {
			outcome = notFound
		}
		return outdated(a, outcome)
	}
	anchor, placement := placeInHunks(t.now.files[at.doc.path], at.doc.anchor(t.now.Key, at.span))
	// New indentation alone can change what looks like a function.
	scopeDiffers := outcome == kept && a.Scope != "" && anchor.Scope != a.Scope
	if p := t.pairWith(a.Snapshot); p != nil && scopeDiffers && p.sameScope(a, at) {
		anchor.Scope = a.Scope
	}
	if a.Deleted && !anchor.Deleted {
		return outdated(a, deleted)
	}
	return move{anchor, placement, outcome}
}

func (t *Tracker) locate(a model.Anchor) (location, outcome) {
	s, exact := t.newSearch(a)
	if s.was.len() == 0 {
		return location{}, notFound
	}
	at, outcome := s.run()
	lineUncertain := outcome.placed() && at.doc == s.ownFile && !exact
	// Lines that left the hunks of a patch may still be in its file.
	mayBeOutsideHunks := outcome == deleted && !s.ownFile.whole()
	if lineUncertain || mayBeOutsideHunks {
		return location{}, notFound
	}
	return at, outcome
}

// newSearch starts from the earlier snapshot if it can. Exact is false when the
// anchor's own file is a stand-in, whose line numbers may be wrong.
func (t *Tracker) newSearch(a model.Anchor) (s *search, exact bool) {
	s = &search{now: t.now, was: excerpt(a)}
	if p := t.pairWith(a.Snapshot); p != nil {
		before := p.then.doc(a.Path, a.Side)
		if at, ok := before.span(a.StartLine, a.Line); ok {
			s.was = location{before, at}
			s.pair = p
			s.aligned, exact = p.follow(a.Path, a.Side)
			s.ownFile = s.aligned.after
		}
	}
	if s.ownFile == nil {
		s.ownFile = t.now.doc(t.now.currentName(a.Path), a.Side)
		exact = true
	}
	s.neighbours = s.was.neighbours()
	s.function = sync.OnceValue(func() function { return enclosingFunction(s.was, a.Heading) })
	return s, exact
}

// currentName follows a rename that the change itself shows.
func (s *snapshotIndex) currentName(path string) string {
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
	p := t.pairWith(a.Snapshot)
	if p != nil {
		path = p.successor(a.Path, model.Right)
	}
	if file, ok := t.now.files[path]; ok {
		return move{wholeFile(t.now.Key, file), model.WholeFile, kept}
	}
	if p == nil {
		return outdated(a, notFound)
	}
	added := addedDigests(p.then.files[a.Path])
	hits := t.now.rankFiles(model.Right, added, func(f model.File) bool { return !p.untouched(f, model.Right) })
	if _, withdrawn := p.withdrawn(p.then.files[a.Path]); len(hits) > 0 || !withdrawn {
		return outdated(a, notFound)
	}
	return outdated(a, deleted)
}
