package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/model"
)

// noise is some lines of text that differ with the seed and compress by half.
func noise(seed uint64, lines int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range lines {
		fmt.Fprintf(&text, "%016x%016x%016x\n", random.Uint64(), random.Uint64(), random.Uint64())
	}
	return text.String()
}

// keepAdded keeps a snapshot that adds one file.
func keepAdded(ctx context.Context, s *Store, view View, key, text string) model.Change {
	change, content := edited("", text)
	change.Files[0].Status = model.Added
	change.Files[0].OldBlob = ""
	must(0, s.Keep(ctx, view, key, change, content))
	return change
}

func readsWhole(t *testing.T, s *Store, view View, key string, want model.Change) {
	t.Helper()
	kept, err := s.Snapshot(t.Context(), view, key)
	if err != nil {
		t.Errorf("snapshot %s: %v", key, err)
		return
	}
	var files []model.File
	err = s.Stream(t.Context(), kept, func(f model.File) error {
		files = append(files, f)
		_, err := s.Blob(t.Context(), f.NewBlob)
		return err
	})
	if err != nil || !cmp.Equal(want.Files, files) {
		t.Errorf("snapshot %s does not read as it was kept: %v", key, err)
	}
}

func isGone(t *testing.T, s *Store, view View, key string, change model.Change) {
	t.Helper()
	_, snapshotErr := s.Snapshot(t.Context(), view, key)
	_, blobErr := s.Blob(t.Context(), change.Files[0].NewBlob)
	if !errors.Is(snapshotErr, ErrNotFound) || !errors.Is(blobErr, ErrNotFound) {
		t.Errorf("snapshot %s is still there: %v, %v", key, snapshotErr, blobErr)
	}
}

func TestOnlyTheSnapshotsThatNothingNamesAreCollected(t *testing.T) {
	const key = "5eed"
	at := model.Anchor{Path: "a", Snapshot: key}
	track := func(tracking model.Tracking) func(*Tx) error {
		return func(tx *Tx) error { return tx.SaveFinding(&model.Finding{Tracking: tracking}) }
	}
	for name, mention := range map[string]func(*Tx) error{
		"the current one":   func(tx *Tx) error { return tx.SetSnapshot(key) },
		"the last seen":     func(tx *Tx) error { return tx.SetSeen(key) },
		"a round":           func(tx *Tx) error { return tx.SaveRound(model.Round{Number: 1, Snapshot: key}) },
		"a draft":           func(tx *Tx) error { return tx.SaveDraft(&model.Draft{Anchor: at}) },
		"a document":        func(tx *Tx) error { return Document[string]{PerView, "read"}.Put(tx, key) },
		"an anchor":         track(model.Tracking{Anchor: at}),
		"a verified anchor": track(model.Tracking{Verified: at}),
		"a fix":             track(model.Tracking{Checked: &model.Judgement{Fix: &at}}),
	} {
		t.Run(name, func(t *testing.T) {
			ctx := t.Context()
			s := open(t, t.TempDir())
			local := must(s.OpenView(ctx, WorktreeView, branch))
			hosted := must(s.OpenView(ctx, PullRequestView, pullRequest, branch))
			needed := keepAdded(ctx, s, local, key, noise(1, 2000))
			unneeded := keepAdded(ctx, s, local, "dead", noise(2, 10))
			update(t, s, hosted, mention)

			must(0, s.Collect(ctx, local))

			readsWhole(t, s, local, key, needed)
			isGone(t, s, local, "dead", unneeded)
		})
	}
}

func TestASnapshotIsSparedUntilItsLastHoldEnds(t *testing.T) {
	ctx := t.Context()
	dir := t.TempDir()
	window := open(t, dir)
	collector := open(t, dir)
	view := must(window.OpenView(ctx, WorktreeView, branch))
	first := window.NewHolds(view)
	second := window.NewHolds(view)
	first.Add(ctx, "5eed")
	second.Add(ctx, "5eed")
	change := keepAdded(ctx, window, view, "5eed", "code\n")

	first.Close()
	must(0, collector.Collect(ctx, view))
	readsWhole(t, window, view, "5eed", change)

	second.KeepOnly("another")
	must(0, collector.Collect(ctx, view))
	isGone(t, window, view, "5eed", change)
	if left := must(os.ReadDir(window.holdsDir())); len(left) > 0 {
		t.Errorf("%d lock files are left", len(left))
	}
}

func TestKeepingAndReadingGoOnWhileAnotherProcessCollects(t *testing.T) {
	ctx := t.Context()
	dir := t.TempDir()
	window := open(t, dir)
	collector := open(t, dir)
	view := must(window.OpenView(ctx, WorktreeView, branch))
	for i := range 12 {
		var collecting sync.WaitGroup
		collecting.Go(func() {
			for range 3 {
				must(0, collector.Collect(ctx, view))
			}
		})
		// Each key comes twice running, so its hold meets its collection.
		key := fmt.Sprint("5eed", i/2)
		holds := window.NewHolds(view)
		holds.Add(ctx, key)
		change := keepAdded(ctx, window, view, key, noise(uint64(i/2), 1500))
		collecting.Wait()
		readsWhole(t, window, view, key, change)
		holds.Close()
	}
}

func TestCodeIsCompressedAndForgettingGivesItsSpaceBack(t *testing.T) {
	ctx := t.Context()
	s := open(t, t.TempDir())
	view := must(s.OpenView(ctx, WorktreeView, branch))
	must(s.db.Exec("PRAGMA wal_checkpoint(TRUNCATE)"))
	empty := s.Size()
	text := noise(1, 10_000)
	keepAdded(ctx, s, view, "5eed", text)
	must(s.db.Exec("PRAGMA wal_checkpoint(TRUNCATE)"))
	if grown := int(s.Size() - empty); grown > len(text)*3/2 {
		t.Errorf("%d bytes of code and their hunks take %d", len(text), grown)
	}

	must(0, s.Forget(ctx, view))

	if s.Size() > empty {
		t.Errorf("the store takes %d bytes, and took %d when empty", s.Size(), empty)
	}
}
