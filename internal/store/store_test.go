package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/model"
)

var (
	branch      = Alias{"github.com/acme/shop", BranchAlias, "feature"}
	pullRequest = Alias{"github.com/acme/shop", PullRequestAlias, "1"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s := must(Open(t.Context(), dir))
	t.Cleanup(s.Close)
	return s
}

func update(t *testing.T, s *Store, view View, write func(*Tx) error) {
	t.Helper()
	if err := s.Update(t.Context(), view, write); err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, s *Store, view View, f model.Finding) model.Finding {
	t.Helper()
	update(t, s, view, func(tx *Tx) error { return tx.SaveFinding(&f) })
	return f
}

func TestAStoreIsPrivateAndDurableWhateverItsFolderIsCalled(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "100% #1 données")
	s := open(t, dir)
	view := must(s.OpenView(t.Context(), WorktreeView, branch))
	saved := save(t, s, view, model.Finding{
		Wording:  model.Wording{Body: "say \"hi\" to C:\\tmp\x00", Suggestion: new("")},
		Tracking: model.Tracking{Anchor: model.Anchor{Path: "日本 語.txt", Line: 3}},
	})

	found := must(Get(t.Context(), open(t, dir), view, (*Tx).Findings))
	if diff := cmp.Diff([]model.Finding{saved}, found); diff != "" {
		t.Error(diff)
	}
	for _, name := range []string{FileName, FileName + "-wal"} {
		if info := must(os.Stat(filepath.Join(dir, name))); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}

func TestAStoreThatCannotBeReadIsRefusedUntouched(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil func(*Store)
		says  string
	}{
		"from a newer version": {func(s *Store) {
			must(s.db.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)"))
			must(s.db.Exec("PRAGMA journal_mode = DELETE"))
			s.Close()
		}, "gh extension upgrade"},
		"not a database": {func(s *Store) {
			s.Close()
			must(0, os.WriteFile(s.Path(), bytes.Repeat([]byte("junk"), 2000), 0o600))
		}, "doctor --rescue"},
		"cut short": {func(s *Store) {
			s.Close()
			must(0, os.Truncate(s.Path(), 9000))
		}, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := open(t, dir)
			tc.spoil(s)
			before := must(os.ReadFile(s.Path()))
			if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), tc.says) {
				t.Errorf("Open: %v; want it to say %q", err, tc.says)
			}
			if !bytes.Equal(before, must(os.ReadFile(s.Path()))) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAFullStoreKeepsEarlierWorkAndSaysWhatToDo(t *testing.T) {
	s := open(t, t.TempDir())
	view := must(s.OpenView(t.Context(), WorktreeView, branch))
	save(t, s, view, model.Finding{})
	s.db.SetMaxOpenConns(1)
	must(s.db.Exec("PRAGMA max_page_count = 1")) // it stays at the present size

	err := s.Update(t.Context(), view, func(tx *Tx) error {
		return tx.SaveFinding(&model.Finding{Wording: model.Wording{Body: strings.Repeat("x", 100_000)}})
	})
	if err == nil || !strings.Contains(err.Error(), "disk has room") {
		t.Errorf("Update: %v", err)
	}
	if found := must(Get(t.Context(), s, view, (*Tx).Findings)); len(found) != 1 {
		t.Errorf("%d findings are left, want 1", len(found))
	}
}

func TestWritersThatStartTogetherLoseNothing(t *testing.T) {
	dir := t.TempDir()
	counter := Document[int]{PerRecord, "counter"}
	const writers, writes = 8, 10
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			s := open(t, dir)
			view := must(s.OpenView(t.Context(), WorktreeView, branch))
			for range writes {
				must(0, s.Update(t.Context(), view, func(tx *Tx) error { return counter.Put(tx, must(counter.Get(tx))+1) }))
			}
		})
	}
	all.Wait()
	s := open(t, dir)
	if got := must(Get(t.Context(), s, must(s.FindView(t.Context(), WorktreeView, branch)), counter.Get)); got != writers*writes {
		t.Errorf("counted %d, want %d", got, writers*writes)
	}
}

func TestABranchSharesItsRecordWithOnePullRequestUntilThatCloses(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	local := must(s.OpenView(ctx, WorktreeView, branch))
	first := must(s.OpenView(ctx, PullRequestView, pullRequest, branch))
	second := must(s.OpenView(ctx, PullRequestView, Alias{pullRequest.Repository, PullRequestAlias, "2"}, branch))
	if first.Record != local.Record || second.Record == local.Record {
		t.Errorf("records: branch %d, first %d, second %d", local.Record, first.Record, second.Record)
	}
	update(t, s, first, (*Tx).ReleaseBranch)
	if reused := must(s.OpenView(ctx, WorktreeView, branch)); reused.Record == first.Record {
		t.Error("a reused branch name still leads to the closed pull request")
	}
}

func TestAPrivateNoteIsProposedOnThePullRequestAndStaysAcceptedAtHome(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	local := must(s.OpenView(ctx, WorktreeView, branch))
	hosted := must(s.OpenView(ctx, PullRequestView, pullRequest, branch))
	save(t, s, local, model.Finding{Decision: model.Accepted, Private: true})

	adopted := save(t, s, hosted, must(Get(ctx, s, hosted, (*Tx).Untracked))[0])
	if adopted.Decision != model.Proposed || len(must(Get(ctx, s, hosted, (*Tx).Untracked))) != 0 {
		t.Errorf("on the pull request it is %s", adopted.Decision)
	}
	if home := must(Get(ctx, s, local, (*Tx).Findings))[0]; home.Decision != model.Accepted {
		t.Errorf("at home it is %s", home.Decision)
	}
}

func TestTheCacheDropsItsOldestEntriesBeyondItsBound(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	cache := s.Cache(must(s.OpenView(ctx, WorktreeView, branch)), 1000)
	for i := range 20 {
		must(0, cache.Put(ctx, fmt.Sprint(i), make([]byte, 99)))
	}
	for key, want := range map[string]bool{"0": false, "9": false, "12": true, "19": true} {
		if _, kept, err := cache.Get(ctx, key); kept != want || err != nil {
			t.Errorf("entry %s: kept %v, %v", key, kept, err)
		}
	}
}

func TestAFailedUpdateKeepsNothing(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	view := must(s.OpenView(ctx, WorktreeView, branch))
	failure := errors.New("stop")
	err := s.Update(ctx, view, func(tx *Tx) error { return errors.Join(tx.SaveFinding(&model.Finding{}), failure) })
	if found := must(Get(ctx, s, view, (*Tx).Findings)); !errors.Is(err, failure) || len(found) != 0 {
		t.Errorf("Update: %v, and %d findings", err, len(found))
	}
}

func TestARepositoryThatGainsARemoteKeepsWhatWasStoredForIt(t *testing.T) {
	ctx, s := t.Context(), open(t, t.TempDir())
	const folder = "/home/me/shop/.git"
	pane := Document[string]{PerRepository, "pane"}
	before := must(s.OpenView(ctx, WorktreeView, Alias{folder, branch.Kind, branch.Name}))
	update(t, s, before, func(tx *Tx) error { return pane.Put(tx, "%3") })

	must(0, s.RenameRepository(ctx, folder, branch.Repository))
	after := must(s.FindView(ctx, WorktreeView, branch))
	if got := must(Get(ctx, s, after, pane.Get)); after.ID != before.ID || got != "%3" {
		t.Errorf("view %d became %d, with the pane %q", before.ID, after.ID, got)
	}
}
