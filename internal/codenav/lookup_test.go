package codenav_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

var (
	before = treeOf(`
-- old.py
def charge(amount):
    pass
def refund():
    charge(-1)
-- shop.py
from old import charge
charge(1)
def report(charge):
    print(charge)
-- tests/test_shop.py
def charge(amount, currency):
    pass`)
	after = treeOf(`
-- pay.py
def charge(amount, currency):
    pass
def tip():
    charge(1, "EUR")`)
)

// change renames old.py to pay.py, and edits it.
func change() lifecycle.Snapshot {
	file := model.File{Path: "pay.py", OldPath: "old.py", Status: model.Renamed}
	hunk := model.Hunk{OldStart: 1, OldLines: 4, NewStart: 1, NewLines: 4}
	newLines := diff.SplitLines(after["pay.py"])
	for i, text := range diff.SplitLines(before["old.py"]) {
		if text == newLines[i] {
			hunk.Lines = append(hunk.Lines, model.Line{Text: text, Old: i + 1, New: i + 1})
		} else {
			hunk.Lines = append(hunk.Lines, model.Line{Text: text, Old: i + 1}, model.Line{Text: newLines[i], New: i + 1})
		}
	}
	file.Hunks = []model.Hunk{hunk}
	content := func(_ string, side model.Side) ([]byte, bool) {
		if side == model.Left {
			return before["old.py"], true
		}
		return after["pay.py"], true
	}
	return lifecycle.Snapshot{Change: model.Change{Files: []model.File{file}}, Content: content}
}

func usedAt(found codenav.Result) []string {
	var places []string
	for _, use := range found.Uses {
		places = append(places, fmt.Sprintf("%s:%d changed=%v namesake=%v", use.Path, use.Line, use.Changed, use.Namesake))
	}
	return places
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestEachSideHasItsOwnNamesAndUntouchedUsesComeFirst(t *testing.T) {
	head := codenav.New(change(), before, codenav.Filter{})
	found := lookUp(t, head.On(model.Left), "charge", codenav.Place{Path: "pay.py", Line: 4})
	same(t, definedAt(found), []string{"old.py:1"}) // and not the test's
	same(t, usedAt(found), []string{
		"shop.py:1 changed=false namesake=false", "shop.py:2 changed=false namesake=false",
		"shop.py:3 changed=false namesake=true", "shop.py:4 changed=false namesake=true",
		"old.py:4 changed=true namesake=false",
	})
	same(t, found.Partial, false)
	same(t, definedAt(lookUp(t, head, "charge", codenav.Place{})), []string{"pay.py:1", "tests/test_shop.py:1"})
	same(t, definedAt(lookUp(t, head, "refund", codenav.Place{})), nil)
	paths, _ := head.Paths(t.Context())
	same(t, paths, []string{"pay.py", "shop.py", "tests/test_shop.py"})
}

func TestAPatchIsSearchedInItsHunksAndSaysSo(t *testing.T) {
	patch := change()
	patch.Content = nil
	found := lookUp(t, codenav.New(patch, nil, codenav.Filter{}), "charge", codenav.Place{})
	same(t, definedAt(found), []string{"pay.py:1"})
	same(t, usedAt(found), []string{"pay.py:4 changed=true namesake=false"})
	same(t, found.Partial, true)
}

func TestAnImportDoesNotLeadIntoAHiddenFile(t *testing.T) {
	filter := codenav.Filter{Hidden: func(path string) bool { return path == "old.py" }}
	code := codenav.New(lifecycle.Snapshot{}, before, filter)
	same(t, definedAt(lookUp(t, code, "charge", codenav.Place{Path: "shop.py", Line: 2})), nil)
}

func TestChangedSymbolsSayWhatHappened(t *testing.T) {
	symbols, err := codenav.New(change(), before, codenav.Filter{}).ChangedSymbols(t.Context())
	var got []string
	for _, s := range symbols {
		got = append(got, fmt.Sprintf("%s %s%s", s.Name, s.Edit, s.Before))
	}
	same(t, got, []string{"charge signature changeddef charge(amount)", "tip added", "refund removed"})
	same(t, err, nil)
}

func TestSearchFindsAnyTextUpToItsLimit(t *testing.T) {
	code := codenav.New(change(), before, codenav.Filter{})
	found, _ := code.Search(t.Context(), codenav.Text{Text: `"eur`, IgnoreCase: true}, nil)
	place := codenav.Place{Path: "pay.py", Line: 4, Column: 15}
	same(t, found, codenav.Matches{Lines: []codenav.Match{{Place: place, Text: `    charge(1, "EUR")`, Changed: true}}})
	found, _ = code.Search(t.Context(), codenav.Text{Text: "charge", Limit: 3}, nil)
	same(t, []any{len(found.Lines), found.More}, []any{3, true})
}

type countedTree struct {
	source.MemoryTree
	searches int
}

func (c *countedTree) Search(ctx context.Context, pattern source.Pattern, found func(string) error) error {
	c.searches++
	return c.MemoryTree.Search(ctx, pattern, found)
}

func TestManyNamesTakeOneSearchAndAskingAgainNone(t *testing.T) {
	tree := &countedTree{MemoryTree: before}
	code := codenav.New(change(), tree, codenav.Filter{})
	results, _ := code.LookupAll(t.Context(), []codenav.Query{{Name: "report"}, {Name: "tip"}})
	same(t, append(definedAt(results[0]), definedAt(results[1])...), []string{"shop.py:3", "pay.py:3"})
	lookUp(t, code, "tip", codenav.Place{Path: "pay.py", Line: 3})
	same(t, tree.searches, 1)
}

func TestResultsComeBeforeTheSearchAndACancelledOneIsNotKept(t *testing.T) {
	tree := &countedTree{MemoryTree: before}
	code := codenav.New(lifecycle.Snapshot{}, tree, codenav.Filter{})
	ctx, cancel := context.WithCancel(t.Context())
	from := codenav.Place{Path: "shop.py", Line: 2}
	_, err := code.Lookup(ctx, codenav.Query{Name: "charge", From: from}, func(early codenav.Result) {
		same(t, definedAt(early), []string{"old.py:1"})
		cancel()
	})
	same(t, []any{errors.Is(err, context.Canceled), tree.searches}, []any{true, 0})
	same(t, len(lookUp(t, code, "charge", from).Uses), 5)
}

func TestUsesGoFromNearToFarAndTestsComeLast(t *testing.T) {
	tree := source.MemoryTree{}
	want := []string{"src/z.rb", "src/b.rb", "examples/a.rb", "src/a_test.rb"}
	for _, path := range want {
		tree[path] = []byte("charge(1)\n")
	}
	var got []string
	for _, use := range lookUp(t, codenav.New(lifecycle.Snapshot{}, tree, codenav.Filter{}), "charge", codenav.Place{Path: "src/z.rb", Line: 1}).Uses {
		got = append(got, use.Path)
	}
	same(t, got, want)
}
