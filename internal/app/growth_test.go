package app_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// dataFile is some lines that all differ with the seed.
func dataFile(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range 10_000 {
		fmt.Fprintf(&text, "%d,%d,%d\n", random.Uint64(), random.Uint64(), random.Uint64())
	}
	return text.String()
}

func TestFiveSyncsOfAChangingFileTakeAtMostHalfMoreSpaceThanOne(t *testing.T) {
	b := newBranch(t)
	db, err := b.app.Store()
	b.check(err)
	var sizes []int64
	for seed := range uint64(5) {
		b.Write("data.csv", dataFile(seed))
		b.sync().Close()
		b.check(db.Forget(t.Context(), store.View{})) // empties the journal, as the end of a process does
		info, err := os.Stat(db.Path())
		b.check(err)
		sizes = append(sizes, info.Size())
	}
	if 2*sizes[4] > 3*sizes[0] {
		t.Errorf("the store grew through %v bytes", sizes)
	}

	since, err := b.sync().Record.SinceReview(t.Context())
	b.check(err)
	if files := since.Change.Files; len(files) != 1 || files[0].Deletions != 10_000 {
		t.Errorf("%d files changed since the last reading, want data.csv with every line replaced", len(files))
	}
}

func TestAWindowOnAStoredChangeStillReadsItAfterOthersHaveSyncedOn(t *testing.T) {
	b := newBranch(t)
	b.sync().Close()
	window, err := b.app.Open(t.Context(), app.Request{}, app.Stored)
	b.check(err)
	defer window.Close()
	for i := range 3 {
		b.Write("cart.js", fmt.Sprintf("version(%d)\n", i))
		b.sync().Close()
	}

	content, err := window.Source.Content(t.Context(), "cart.js", model.Right)
	if err != nil || string(content) != cartCode {
		t.Errorf("it reads %q: %v", content, err)
	}
}
