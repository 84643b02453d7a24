package app

import (
	"bytes"
	"cmp"
	"context"
	"slices"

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

// FoldsOf folds a loaded change: the session's own, or a part of it such as one
// commit. It knows nothing of findings.
func (s *Session) FoldsOf(ctx context.Context, part source.Excerpt) (folds.Change, error) {
	code := folds.Code{Content: part.Content}
	if s.Source.Tree(model.Left) != nil {
		code.BaseHas = func(ctx context.Context, name string) (bool, error) { return s.hadName(ctx, part, name) }
	}
	return folds.Find(ctx, part.Change, code)
}

// hadName reports whether a name may have been there before a part of the change.
func (s *Session) hadName(ctx context.Context, part source.Excerpt, name string) (bool, error) {
	had, err := source.HoldsWord(ctx, s.Source.Tree(model.Left), name)
	if err != nil || had || s.isWhole(part) {
		return had, err
	}
	// An earlier part may have brought it in, to a file of the whole change.
	for _, file := range s.Source.Change().Files {
		content, err := s.contentBefore(ctx, part, file)
		if err != nil || bytes.Contains(content, []byte(name)) {
			return true, err
		}
	}
	return false, nil
}

// contentBefore is a file as a part found it or, if the part left it alone, as it is now.
func (s *Session) contentBefore(ctx context.Context, part source.Excerpt, file model.File) ([]byte, error) {
	changed, inPart := part.Change.File(file.Path)
	switch {
	case file.Binary:
	case inPart && changed.Exists(model.Left):
		return part.Content(ctx, changed, model.Left)
	case !inPart && file.Exists(model.Right):
		return s.Source.Content(ctx, file.Path, model.Right)
	}
	return nil, nil
}

func (s *Session) isWhole(part source.Excerpt) bool {
	whole := s.Source.Change()
	sameVersions := func(a, b model.File) bool { return a.OldBlob == b.OldBlob && a.NewBlob == b.NewBlob }
	return part.Change.Base == whole.Base && slices.EqualFunc(part.Change.Files, whole.Files, sameVersions)
}

// FoldsAroundFindings is FoldsOf, but leaves out every line that has a finding.
func (s *Session) FoldsAroundFindings(ctx context.Context, part source.Excerpt) (folds.Change, error) {
	folded, err := s.FoldsOf(ctx, part)
	if err != nil {
		return nil, err
	}
	state, err := s.Record.State(ctx)
	for _, finding := range state.Findings {
		at := finding.Anchor
		if file, changed := folded[at.Path]; changed && at.Line > 0 && finding.Placement != model.Outdated {
			folded[at.Path] = file.Without(at.Side, cmp.Or(at.StartLine, at.Line), at.Line)
		}
	}
	return folded, err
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
