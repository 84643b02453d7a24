package store

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestHunksWithoutContextComeBackThoughTheyLookLikeAFileHeader(t *testing.T) {
	ctx := t.Context()
	s := open(t, t.TempDir())
	view := must(s.OpenView(ctx, WorktreeView, branch))
	const before, after = "-- a\nsame\nc\n", "++ b\nsame\nd\n"
	change, content := edited(before, after)
	change.Files[0].Hunks = diff.Hunks([]byte(before), []byte(after), 0)

	must(0, s.Keep(ctx, view, "key", change, content))
	var files []model.File
	must(0, s.Stream(ctx, must(s.Snapshot(ctx, view, "key")), func(f model.File) error {
		files = append(files, f)
		return nil
	}))

	if difference := cmp.Diff(change.Files, files); difference != "" {
		t.Error(difference)
	}
}
