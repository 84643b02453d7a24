package store

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// edited is a change to one file, and its contents.
func edited(before, after string) (model.Change, ContentFunc) {
	file := model.File{
		Path: "caf\xe9.txt", Status: model.Modified, Hunks: diff.Hunks([]byte(before), []byte(after), diff.Context),
		OldBlob: diff.BlobID([]byte(before)), NewBlob: diff.BlobID([]byte(after)),
	}
	file.Additions, file.Deletions = diff.Count(file.Hunks)
	return model.Change{Base: "base", Head: "head", Files: []model.File{file}}, func(_ model.File, side model.Side) ([]byte, error) {
		return []byte(map[model.Side]string{model.Left: before, model.Right: after}[side]), nil
	}
}

func TestAKeptChangeComesBackByteForByteEvenIfTheFirstTryWasCutShort(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	view := must(s.OpenView(ctx, WorktreeView, branch))
	const after = "latin \xe9\r\n\x1b[2J no line end"
	change, content := edited("", after)

	offline := errors.New("offline")
	if err := s.Keep(ctx, view, "key", change, func(model.File, model.Side) ([]byte, error) { return nil, offline }); !errors.Is(err, offline) {
		t.Fatalf("Keep: %v", err)
	}
	if _, err := s.Snapshot(ctx, view, "key"); !errors.Is(err, ErrNotFound) {
		t.Fatalf("half a snapshot can be read: %v", err)
	}

	must(0, s.Keep(ctx, view, "key", change, content))
	var files []model.File
	must(0, s.Stream(ctx, must(s.Snapshot(ctx, view, "key")), func(f model.File) error {
		files = append(files, f)
		return nil
	}))
	if diff := cmp.Diff(change.Files, files); diff != "" {
		t.Error(diff)
	}
	if old, now := must(s.Blob(ctx, files[0].OldBlob)), must(s.Blob(ctx, files[0].NewBlob)); len(old) != 0 || string(now) != after {
		t.Errorf("contents %q and %q", old, now)
	}
}

func TestForgettingARecordErasesItsCodeAndSparesWhatOthersShare(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	forgotten, spared := must(s.OpenView(ctx, WorktreeView, branch)), must(s.OpenView(ctx, PullRequestView, pullRequest))
	change, content := edited("shared\n", "a trade secret\n")
	must(0, s.Keep(ctx, forgotten, "key", change, content))
	save(t, s, forgotten, model.Finding{Wording: model.Wording{Body: "about a trade secret"}})
	must(0, s.Cache(forgotten, 1000).Put(ctx, "answer", []byte("quotes a trade secret")))
	change, content = edited("shared\n", "public\n")
	must(0, s.Keep(ctx, spared, "key", change, content))

	must(0, s.Forget(ctx, forgotten))

	if got := must(s.Blob(ctx, change.Files[0].OldBlob)); string(got) != "shared\n" {
		t.Errorf("the shared file reads %q", got)
	}
	s.Close()
	if bytes.Contains(must(os.ReadFile(s.Path())), []byte("trade secret")) {
		t.Error("the forgotten text is still in the file")
	}
}
