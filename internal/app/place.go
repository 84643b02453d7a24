package app

import (
	"cmp"
	"context"
	"path"
	"path/filepath"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Place is where the user points. Line 0 is the whole file, StartLine 0 is
// one line, and no Side is the right one.
type Place struct {
	Path            string
	Side            model.Side
	StartLine, Line int
}

// PlaceOf is where an anchor points.
func PlaceOf(a model.Anchor) Place { return Place{a.Path, a.Side, cmp.Or(a.StartLine, a.Line), a.Line} }

// Anchor turns a place at the session's head into an anchor, or says why there
// is no such place.
func (s *Session) Anchor(ctx context.Context, at Place) (model.Anchor, model.Placement, error) {
	snapshot, err := s.snapshot(ctx)
	if err != nil {
		return model.Anchor{}, "", err
	}
	return lifecycle.AnchorAt(snapshot, at.Path, cmp.Or(at.Side, model.Right), at.StartLine, at.Line)
}

// ChangedPath reads a path as typed in a shell: from the repository's root or,
// if that names no changed file, from the working directory.
func (s *Session) ChangedPath(typed string) string {
	fromRoot := path.Clean(filepath.ToSlash(typed))
	if s.changes(fromRoot) {
		return fromRoot
	}
	repo, repoErr := s.app.repo()
	absolute, err := filepath.Abs(typed)
	if repoErr != nil || err != nil {
		return typed
	}
	relative, _ := filepath.Rel(repo.Root, absolute) // empty, and no changed file, if there is none
	if s.changes(filepath.ToSlash(relative)) {
		return filepath.ToSlash(relative)
	}
	return typed
}
