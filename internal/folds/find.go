package folds

import (
	"context"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Code reaches beyond a change's hunks. With less of it, less is folded.
type Code struct {
	// Content gives one side of a changed file. It may be nil.
	Content func(context.Context, model.File, model.Side) ([]byte, error)
	// BaseHas reports whether a name occurs anywhere in the base. It may be nil.
	BaseHas func(ctx context.Context, name string) (bool, error)
}

// Find folds a loaded change. Its only error is that of ctx.
func Find(ctx context.Context, change model.Change, _ Code) (Change, error) {
	found := Change{}
	deleted := map[string]model.File{}
	for _, file := range change.Files {
		additions, deletions := diff.Count(file.Hunks)
		found[file.Path] = File{ToRead: additions + deletions}
		if file.Status == model.Deleted && deletions > 0 {
			deleted[textOf(file)] = file
		}
	}
	for _, file := range change.Files {
		if origin, ok := deleted[textOf(file)]; ok && file.Status == model.Added {
			delete(deleted, textOf(file))
			size := found[file.Path].ToRead
			found[origin.Path] = File{Folds: []Fold{{Kind: Moved, Side: model.Left, Start: 1, End: size, Other: Place{file.Path, 1, size}}}}
			found[file.Path] = File{Folds: []Fold{{Kind: Moved, Side: model.Right, Start: 1, End: size, Other: Place{origin.Path, 1, size}}}}
		}
	}
	return found, ctx.Err()
}

func textOf(file model.File) string {
	var text strings.Builder
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			text.WriteString(line.Text + "\n")
		}
	}
	return text.String()
}
