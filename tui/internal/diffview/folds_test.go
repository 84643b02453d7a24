package diffview

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
)

const (
	stays = "top\nmiddle\nbottom\n"
	block = "func send() {\n\tone()\n\twait(limit)\n\ttwo()\n}\n"
)

// movedEdits take a function from one file to another, and edit its third line.
var movedEdits = []edit{
	{"from", stays + block, stays},
	{"to", "head\n", "head\n" + strings.Replace(block, "limit", "2*limit", 1)},
}

func place(path string, start, end int) folds.Place {
	return folds.Place{Path: path, Start: start, End: end}
}

func move(side model.Side, start, end int, other folds.Place) folds.Fold {
	return folds.Fold{Kind: folds.Moved, Side: side, Start: start, End: end, Other: other}
}

func movedFolds() folds.Change {
	return folds.Change{
		"from": {ToRead: 1, Folds: []folds.Fold{move(model.Left, 4, 5, place("to", 2, 3)), move(model.Left, 7, 8, place("to", 5, 6))}},
		"to": {
			ToRead: 1,
			Folds:  []folds.Fold{move(model.Right, 2, 3, place("from", 4, 5)), move(model.Right, 5, 6, place("from", 7, 8))},
			Edits:  []folds.Edit{{Old: place("from", 6, 6), New: place("to", 4, 4), Origin: []model.Line{{Text: "\twait(limit)", Old: 6}}}},
		},
	}
}

func withMove() *View {
	v := loaded(90, 30, movedEdits...)
	v.SetFolds(movedFolds())
	return v
}

// renamed says that these lines of a numbered file only follow a rename.
func renamed(path string, lines ...int) folds.Change {
	var file folds.File
	for _, side := range sides {
		for _, n := range lines {
			file.Folds = append(file.Folds, folds.Fold{Kind: folds.Rename, Side: side, Start: n, End: n, From: "was", To: "now"})
		}
	}
	return folds.Change{path: file}
}

func moveTo(t *testing.T, v *View, text string) {
	t.Helper()
	v.Top()
	for range 100 {
		if rowOf(t, v, "▌") == rowOf(t, v, text) {
			return
		}
		v.Move(1)
	}
	t.Fatalf("the cursor never reached %q", text)
}

func TestAMoveIsOneRowAtEachEndUntilItIsOpened(t *testing.T) {
	v := withMove()
	sees(t, v, "⇄ 2 lines moved to to:2   func send() {", "⇄ 2 lines moved from from:4")
	lacks(t, v, "one()")

	moveTo(t, v, "moved to to:2")
	v.GoToOtherEnd()
	if rowOf(t, v, "▌") != rowOf(t, v, "moved from from:4") {
		t.Fatalf("the jump missed the other end:\n%s", screen(v))
	}
	if err := v.Open(); err != nil {
		t.Fatal(err)
	}
	sees(t, v, ">     one()", "moved from from:7")
	v.Move(1)
	v.GoToOtherEnd()
	isAt(t, v, "from LEFT 5-5")
	sees(t, v, "<     one()")
	v.OnlyHunks()
	lacks(t, v, "<     one()")
}

func TestAMoveThatBlankLinesInterruptIsOneRow(t *testing.T) {
	const code = "one()\n\ntwo()\n"
	v := loaded(90, 30, edit{"from", "top\n" + code + "end\n", "top\n\nend\n"}, edit{"to", "head\n", "head\n" + code + "\n"})
	blank := func(n int) folds.Fold { return folds.Fold{Kind: folds.Format, Side: model.Right, Start: n, End: n} }
	v.SetFolds(folds.Change{
		"from": {Folds: []folds.Fold{move(model.Left, 2, 2, place("to", 2, 2)), move(model.Left, 4, 4, place("to", 4, 4))}},
		"to":   {Folds: []folds.Fold{move(model.Right, 2, 2, place("from", 2, 2)), blank(3), move(model.Right, 4, 4, place("from", 4, 4)), blank(5)}},
	})
	sees(t, v, "⇄ 3 lines moved to to:2", "⇄ 3 lines moved from from:2")
	lacks(t, v, "≈", "two()")

	v.SetBlocks([]Block{card("a", anchor("from", model.Right, 2), 1)})
	sees(t, v, "⇄ 1 line moved to to:2", "<a 1>", "⇄ 1 line moved to to:4")
	moveTo(t, v, "moved from from:2")
	if err := v.Open(); err != nil {
		t.Fatal(err)
	}
	sees(t, v, "> one()", "> two()")
}

func TestALineEditedOnTheWayShowsAgainstItsOrigin(t *testing.T) {
	for _, split := range []bool{false, true} {
		v := withMove()
		v.SetSize(160, 30)
		v.SetOptions(Options{Split: split})
		if origin := rowOf(t, v, "wait(limit)  (before the move, in from)"); origin+1 != rowOf(t, v, "+     wait(2*limit)") {
			t.Fatalf("the origin is not above the edited line:\n%s", screen(v))
		}
		moveTo(t, v, "before the move")
		isAt(t, v, "to RIGHT 0-0") // line 6 of this file is other code
		v.GoToOtherEnd()
		isAt(t, v, "from LEFT 6-6")
	}
}

func TestNoFoldHidesALineWithAFinding(t *testing.T) {
	v := withMove()
	v.SetBlocks([]Block{card("a", anchor("to", model.Right, 3), 1)})
	if rowOf(t, v, "one()")+1 != rowOf(t, v, "<a 1>") {
		t.Fatalf("the finding is not under its line:\n%s", screen(v))
	}
	if got := v.Workload(1).Lines; got != 2 {
		t.Errorf("%d lines to read, want 2", got)
	}
	v.SetBlocks(nil)
	lacks(t, v, "one()")
}

func TestSearchAndRevealOpenAFoldAndOneOptionOpensAll(t *testing.T) {
	v := withMove()
	v.SetQuery("two()")
	if rank, total := v.NextMatch(1); rank != 1 || total != 2 {
		t.Errorf("match %d of %d, want 1 of 2", rank, total)
	}
	isAt(t, v, "from LEFT 7-7")
	v.Reveal(anchor("to", model.Right, 3))
	isAt(t, v, "to RIGHT 3-3")
	v.SetOptions(Options{NoFolds: true})
	lacks(t, v, "⇄", "before the move")
	isAt(t, v, "to RIGHT 3-3")
}

func TestReorderedLinesAreMarkedAndNeverHidden(t *testing.T) {
	v := loaded(90, 20, edit{"a", "lock()\nread()\nwrite()\n", "read()\nwrite()\nlock()\n"})
	v.SetFolds(folds.Change{"a": {Reordered: []folds.Fold{move(model.Left, 1, 1, place("a", 3, 3)), move(model.Right, 3, 3, place("a", 1, 1))}}})
	sees(t, v, "< lock()", "> lock()")
}

func TestHunksThatOnlyFollowARenameShareARow(t *testing.T) {
	v := loaded(90, 30, numbered("a", 90, 10, 30, 50, 70))
	v.SetFolds(renamed("a", 30, 50, 70))
	sees(t, v, "line 10, changed", "≈ was renamed to now in 3 lines")
	lacks(t, v, "line 29", "line 50", "line 71")
	v.Reveal(anchor("a", model.Right, 49))
	isAt(t, v, "a RIGHT 49-49")
	sees(t, v, "line 50, changed")
}

func TestFoldsThatArriveLeaveASettledScreenAsItIs(t *testing.T) {
	v := loaded(90, 14, numbered("a", 90, 10, 30, 70))
	v.Reveal(anchor("a", model.Right, 10))
	v.Settled()
	before := screen(v)
	v.SetFolds(renamed("a", 10, 70))
	if after := screen(v); after != before {
		t.Fatalf("the screen went from\n%s\nto\n%s", before, after)
	}
	v.Bottom()
	sees(t, v, "renamed to now in 1 line")
}

func TestANewOrderLeavesTheCursorOnItsLineAndRow(t *testing.T) {
	v := loaded(90, 30, numbered("a", 9, 5), numbered("b", 9, 5), numbered("c", 9, 5))
	moveTo(t, v, "b line 5, changed")
	row := rowOf(t, v, "▌")
	v.Arrange([]int{1, 0})
	isAt(t, v, "b RIGHT 5-5")
	if got := rowOf(t, v, "▌"); got != row {
		t.Errorf("the cursor went from row %d to %d", row, got)
	}
	v.Top()
	if rowOf(t, v, "▾ b") != 0 || rowOf(t, v, "▾ a") == 0 {
		t.Fatalf("b is not first:\n%s", screen(v))
	}
	lacks(t, v, "c line")
	v.Reveal(anchor("c", model.Right, 5))
	isAt(t, v, "c RIGHT 5-5")
}

func TestTheNewSideAloneKeepsDeletedLinesThatHaveFindings(t *testing.T) {
	v := loaded(120, 30, numbered("a", 9, 4, 5))
	v.SetOptions(Options{Split: true})
	v.SetBlocks([]Block{card("a", anchor("a", model.Left, 5), 1)})
	v.ToggleNewSide()
	sees(t, v, "new side only", "a line 4, changed", "- a line 5.")
	lacks(t, v, "a line 4.")
}

// Whatever is done, the screen has its size, and every line with a block has a row.
func TestAnythingAmongFolds(t *testing.T) {
	edits := append([]edit{numbered("a", 90, 10, 30, 31, 70)}, movedEdits...)
	found := movedFolds()
	found["a"] = renamed("a", 30, 31, 70)["a"]
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		v := loaded(80, 24, edits...)
		actions := append(randomActions(v, random, edits), v.GoToOtherEnd, v.Settled,
			func() { v.SetFolds(found) },
			func() { v.ToggleNewSide() },
			func() { v.Arrange(random.Perm(len(edits))[:1+random.IntN(len(edits))]) })
		for step := range 150 {
			actions[random.IntN(len(actions))]()
			where := fmt.Sprintf("seed %d step %d", seed, step)
			for _, row := range v.Rows() {
				if cells.Width(row) != v.width {
					t.Fatalf("%s: %q is not %d cells", where, row, v.width)
				}
			}
			v.Place()
			hidesNoBlock(t, v, where)
		}
	}
}

func hidesNoBlock(t *testing.T, v *View, where string) {
	t.Helper()
	for _, f := range v.files {
		for _, r := range v.rows(f) {
			for _, b := range f.blocks {
				covered := r.kind == foldRow && f.hidden[r.index].holds(b.Anchor.Side, b.Anchor.Line)
				if covered {
					t.Fatalf("%s: a fold hides %+v", where, b.Anchor)
				}
			}
		}
	}
}
