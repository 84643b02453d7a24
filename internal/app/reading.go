package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/notebook"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// Folds waits for the whole change and folds it. The work is done once, and
// callers must not alter the result.
func (s *Session) Folds(ctx context.Context) (folds.Change, error) {
	s.folding.Lock()
	defer s.folding.Unlock()
	if s.folded != nil {
		return s.folded, nil
	}
	whole, err := s.Source.Excerpt(ctx)
	if err != nil {
		return nil, err
	}
	s.folded, err = s.FoldsOf(ctx, whole)
	return s.folded, err
}

// FoldsOf folds a part of the change, such as one commit.
func (s *Session) FoldsOf(ctx context.Context, part source.Excerpt) (folds.Change, error) {
	code := folds.Code{Content: part.Content}
	if base := s.Source.Tree(model.Left); base != nil {
		code.BaseHas = func(ctx context.Context, name string) (bool, error) {
			return source.HoldsWord(ctx, base, name)
		}
	}
	return folds.Find(ctx, part.Change, code)
}

// ReadingOrder sorts loaded files, and tells their kinds by the repository's
// rules, for which it may wait.
func (s *Session) ReadingOrder(files []model.File) readorder.Order {
	// Rules that cannot be read are reported by the review. Without them, names still tell.
	rules, _ := s.rules()
	return readorder.Sort(files, rules.Generated)
}

// NotebookSource returns one of a part's notebooks as notebook.Source does. With
// an error, as in a patch, it returns the file as it is.
func NotebookSource(ctx context.Context, part source.Excerpt, file model.File) (model.File, error) {
	content := map[model.Side][]byte{}
	for _, side := range []model.Side{model.Left, model.Right} {
		if !file.Exists(side) {
			continue
		}
		text, err := part.Content(ctx, file, side)
		if err != nil {
			return file, err
		}
		content[side] = text
	}
	return notebook.Source(file, content[model.Left], content[model.Right])
}
