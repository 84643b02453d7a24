package app

import (
	"context"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// viewedMarks holds, by path, a digest of each file's change as it was viewed.
type viewedMarks map[string]string

var viewedDocument = store.Document[viewedMarks]{Scope: store.PerView, Name: "viewed"}

func viewedDigest(file model.File) string { return model.Change{Files: []model.File{file}}.Key() }

// SetViewed marks a file as read, or as not read.
func (s *Session) SetViewed(ctx context.Context, path string, viewed bool) error {
	file, changed, err := s.loader.file(ctx, path)
	if err != nil {
		return err
	}
	if !changed {
		return fmt.Errorf("%q is not among the changed files", path)
	}
	return s.update(ctx, func(tx *store.Tx) error {
		marks, err := viewedDocument.Get(tx)
		if err != nil {
			return err
		}
		if marks == nil {
			marks = viewedMarks{}
		}
		delete(marks, path)
		if viewed {
			marks[path] = viewedDigest(file)
		}
		return viewedDocument.Put(tx, marks)
	})
}

// stillViewed keeps the marks of files whose change is as it was.
func (s *Session) stillViewed(ctx context.Context, marks viewedMarks) (map[string]bool, error) {
	viewed := make(map[string]bool, len(marks))
	for path, digest := range marks {
		file, changed, err := s.loader.file(ctx, path)
		if err != nil {
			return nil, err
		}
		if changed && digest == viewedDigest(file) {
			viewed[path] = true
		}
	}
	return viewed, nil
}
