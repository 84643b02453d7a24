package record

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// viewedMarks holds, by path, a digest of each file's change as it was viewed.
type viewedMarks map[string]string

var viewedDocument = store.Document[viewedMarks]{Scope: store.PerView, Name: "viewed"}

func viewedDigest(file model.File) string { return model.Change{Files: []model.File{file}}.Key() }

// SetViewed marks a file as read, or as not read.
func (r *Record) SetViewed(ctx context.Context, path string, viewed bool) error {
	return r.SetAllViewed(ctx, []string{path}, viewed)
}

// SetAllViewed is SetViewed for many files, in one write.
func (r *Record) SetAllViewed(ctx context.Context, paths []string, viewed bool) error {
	digests := viewedMarks{}
	for _, path := range paths {
		file, changed, err := r.source.File(ctx, path)
		if err != nil {
			return err
		}
		if !changed {
			return fmt.Errorf("%q is not among the changed files", path)
		}
		digests[path] = viewedDigest(file)
	}
	return r.Update(ctx, func(tx *store.Tx) error {
		marks, err := viewedDocument.Get(tx)
		if err != nil {
			return err
		}
		if marks == nil {
			marks = viewedMarks{}
		}
		for path, digest := range digests {
			delete(marks, path)
			if viewed {
				marks[path] = digest
			}
		}
		return viewedDocument.Put(tx, marks)
	})
}

// stillViewed keeps the marks of files whose change is as it was.
func (r *Record) stillViewed(ctx context.Context, marks viewedMarks) (map[string]bool, error) {
	viewed := make(map[string]bool, len(marks))
	for path, digest := range marks {
		file, changed, err := r.source.File(ctx, path)
		if err != nil {
			return nil, err
		}
		if changed && digest == viewedDigest(file) {
			viewed[path] = true
		}
	}
	return viewed, nil
}

// A viewedMove carries a viewed mark over to its file as it is now.
type viewedMove struct{ from, path, digest string }

// followViewed finds, by their old paths, the viewed files whose own change is
// as it was in an earlier snapshot, whatever the base did around it.
func (w *syncWork) followViewed(ctx context.Context, key string, marks viewedMarks) (map[string]viewedMove, error) {
	if len(marks) == 0 {
		return nil, nil
	}
	then, err := w.snapshotAt(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	moves := map[string]viewedMove{}
	for _, old := range then.Change.Files {
		if marks[old.Path] != viewedDigest(old) {
			continue
		}
		if path, unchanged := w.tracker.Unchanged(key, old.Path); unchanged {
			file, _, err := w.source.File(ctx, path)
			if err != nil {
				return nil, err
			}
			moves[old.Path] = viewedMove{marks[old.Path], path, viewedDigest(file)}
		}
	}
	return moves, nil
}

func (w *syncWork) moveViewed(tx *store.Tx) error {
	marks, err := viewedDocument.Get(tx)
	if err != nil || len(marks) == 0 {
		return err
	}
	for old, move := range w.viewed {
		if marks[old] == move.from {
			delete(marks, old)
			marks[move.path] = move.digest
		}
	}
	return viewedDocument.Put(tx, marks)
}
