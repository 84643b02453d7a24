package diffview

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestHunksFilesAndEnds(t *testing.T) {
	v := loaded(80, 12, numbered("a", 100, 10, 50), numbered("b", 100, 20))
	for _, want := range []string{"a LEFT 10-10", "a LEFT 50-50", "b LEFT 20-20"} {
		v.NextHunk(1)
		isAt(t, v, want)
	}
	if v.NextHunk(1) {
		t.Error("there is a hunk after the last")
	}
	v.NextFile(-1)
	isAt(t, v, "b RIGHT 0-0")
	v.NextHunk(-1)
	isAt(t, v, "a LEFT 50-50")
	v.Bottom()
	isAt(t, v, "b RIGHT 23-23")
	v.Top()
	if !v.NextFile(1) || v.NextFile(1) {
		t.Error("two files should allow exactly one step")
	}
}

func TestPagingShowsEveryLineAndReachesBothEnds(t *testing.T) {
	e := numbered("a", 200)
	v := loaded(80, 12, edit{"a", "", e.after})
	var seen strings.Builder
	times(25, func() {
		seen.WriteString(screen(v))
		v.Page(1)
	})
	for line := range strings.Lines(e.after) {
		if !strings.Contains(seen.String(), line) {
			t.Fatalf("paging skipped %q", line)
		}
	}
	isAt(t, v, "a RIGHT 200-200")
	times(25, func() { v.Page(-1) })
	sees(t, v, "a line 1.")
}

func TestATallCommentOnTheLastLineScrollsToItsEnd(t *testing.T) {
	for name, scroll := range map[string]func(*View){
		"by line":  func(v *View) { v.Move(1) },
		"by page":  func(v *View) { v.Page(0.5) },
		"by wheel": func(v *View) { v.Wheel(tea.Mouse{Button: tea.MouseWheelDown}) },
	} {
		t.Run(name, func(t *testing.T) {
			v := loaded(80, 10, numbered("a", 9, 2), numbered("z", 9, 9))
			v.SetBlocks([]Block{card("c", anchor("z", model.Right, 9), 30)})
			var seen strings.Builder
			times(60, func() {
				scroll(v)
				seen.WriteString(screen(v))
			})
			for n := 1; n <= 30; n++ {
				if !strings.Contains(seen.String(), fmt.Sprintf("<c %d>", n)) {
					t.Fatalf("row %d of the comment never showed", n)
				}
			}
			sees(t, v, "<c 30>")
			v.Top()
			v.Bottom()
			sees(t, v, "<c 30>")
		})
	}
}

func TestNothingThatArrivesMovesTheLineBeingRead(t *testing.T) {
	a, b := numbered("a", 100, 10, 50), numbered("b", 100, 20, 28, 36)
	var v *View
	for name, arrive := range map[string]func(){
		"an earlier file":      func() { v.SetFile(0, a.file()) },
		"a card just above":    func() { v.SetBlocks([]Block{card("c", anchor("b", model.Right, 27), 4)}) },
		"a card off the diff":  func() { v.SetBlocks([]Block{card("d", anchor("b", model.Right, 5), 4)}) },
		"a card on the line":   func() { v.SetBlocks([]Block{card("e", anchor("b", model.Right, 28), 40)}) },
		"a mark on this file":  func() { v.SetViewed(1, true) },
		"a rule that folds it": func() { v.Fold(1, "generated") },
	} {
		v = listed(80, 20, a, b)
		v.SetFile(1, b.file())
		v.Reveal(anchor("b", model.Right, 28))
		row := rowOf(t, v, "b line 28, changed")
		arrive()
		if got := rowOf(t, v, "b line 28, changed"); got != row {
			t.Errorf("%s moved the line from row %d to %d", name, row, got)
		}
		isAt(t, v, "b RIGHT 28-28")
	}
}

func TestEveryCardHasAPlace(t *testing.T) {
	v := loaded(80, 60, numbered("a", 100, 10))
	outdated := card("outdated", anchor("a", model.Right, 10), 1)
	outdated.Placement = model.Outdated
	v.SetBlocks([]Block{
		card("new", anchor("a", model.Right, 10), 1), card("old", anchor("a", model.Left, 10), 1),
		card("far", anchor("a", model.Right, 70), 1), card("file", anchor("a", model.Right, 0), 1),
		card("gone", anchor("left.go", model.Right, 3), 1), outdated,
	})
	for under, line := range map[string]string{"<new 1>": "a line 10, changed", "<old 1>": "a line 10.", "<far 1>": "a line 70.", "<file 1>": "▾ a", "<outdated 1>": "<file 1>", "<gone 1>": "▾ left.go"} {
		if rowOf(t, v, under) != rowOf(t, v, line)+1 {
			t.Errorf("%s is not under %q:\n%s", under, line, screen(v))
		}
	}
	sees(t, v, "a line 67.", "a line 73.", "⋯ 53 lines", "⋯ 27 more lines")

	var visited []string
	times(7, func() {
		v.NextBlock(1)
		visited = append(visited, v.Cursor().BlockID)
	})
	if got, want := strings.Join(visited, " "), "file outdated old new far gone file"; got != want {
		t.Errorf("visited %s, want %s", got, want)
	}
}

func TestACardOffTheDiffOfAPatchGoesToTheTop(t *testing.T) {
	v := asPatch(loaded(80, 30, numbered("a", 100, 10)))
	v.SetBlocks([]Block{card("far", anchor("a", model.Right, 70), 1)})
	if rowOf(t, v, "<far 1>") != 1 {
		t.Errorf("the card is not under the header:\n%s", screen(v))
	}
	if err := v.MoreContext(); err == nil {
		t.Error("a patch gave more context")
	}
}

func TestTheCursorFallsBackOnTheLineWhenItsCardGoes(t *testing.T) {
	v := loaded(80, 20, numbered("a", 30, 10))
	v.SetBlocks([]Block{card("c", anchor("a", model.Right, 11), 3)})
	v.GoToBlock("c")
	isAt(t, v, "a RIGHT 11-11 c")
	v.SetBlocks(nil)
	isAt(t, v, "a RIGHT 11-11")
}

func TestTheNextCardUnfoldsItsFile(t *testing.T) {
	v := loaded(80, 20, numbered("a", 9, 2), numbered("go.sum", 9, 2))
	v.Fold(1, "lock file")
	v.SetBlocks([]Block{card("c", anchor("go.sum", model.Right, 2), 1)})
	sees(t, v, "folded: lock file, with 1 finding")
	lacks(t, v, "go.sum line 2")
	v.NextBlock(1)
	sees(t, v, "go.sum line 2", "<c 1>")
}

func TestSelection(t *testing.T) {
	e := edit{"a", "one\ntwo\nthree\nfour\n", "one\nTWO\nTHREE\nextra\nfour\n"}
	for name, tc := range map[string]struct {
		from, rows int
		want       string
	}{
		"added lines":                {4, 2, "a RIGHT 2-4"},
		"upwards":                    {6, -2, "a RIGHT 2-4"},
		"deleted lines with context": {1, 2, "a LEFT 1-3"},
		"both kinds":                 {2, 3, "a RIGHT 2-3"},
		"past the end of the file":   {6, 9, "a RIGHT 4-5"},
	} {
		t.Run(name, func(t *testing.T) {
			v := loaded(80, 20, e, numbered("b", 9, 2))
			times(tc.from, func() { v.Move(1) })
			v.ToggleSelection()
			times(tc.rows, func() { v.Move(1) })
			times(-tc.rows, func() { v.Move(-1) })
			isAt(t, v, tc.want)
		})
	}
}

func TestARangeGrowsByALineForEachKeyEvenPastACard(t *testing.T) {
	v := loaded(80, 20, edit{"a", "", "one\ntwo\nthree\n"})
	v.SetBlocks([]Block{card("c", anchor("a", model.Right, 1), 30)})
	v.Move(1)
	v.ToggleSelection()
	v.Move(1)
	isAt(t, v, "a RIGHT 1-2")
	sees(t, v, "two")
}

func TestDraggingSelectsOneHalfOfTheSplitView(t *testing.T) {
	v := loaded(80, 20, edit{"a", "one\ntwo\nthree\n", "zero\none\nTWO\nthree\n"})
	v.SetOptions(Options{Split: true})
	for x, want := range map[int]string{10: "a LEFT 1-3", 60: "a RIGHT 2-4"} {
		if err := v.Press(tea.Mouse{X: x, Y: rowOf(t, v, "one"), Button: tea.MouseLeft}); err != nil {
			t.Fatal(err)
		}
		v.Drag(tea.Mouse{X: x, Y: rowOf(t, v, "three")})
		v.Release()
		v.Drag(tea.Mouse{X: x, Y: 1})
		isAt(t, v, want)
	}
}

func TestAPlaceIsRestoredOnceItsFileArrives(t *testing.T) {
	a, b := numbered("a", 100, 10, 50), numbered("b", 100, 20, 60)
	for name, line := range map[string]int{"in a hunk": 60, "between hunks": 40, "after the last hunk": 90} {
		t.Run(name, func(t *testing.T) {
			first := loaded(80, 12, a, b)
			first.Reveal(anchor("b", model.Right, line))
			row := rowOf(t, first, "▌")

			v := listed(80, 12, a, b)
			v.Restore(first.Place())
			sees(t, v, "loading…")
			v.SetFile(0, a.file())
			v.SetFile(1, b.file())
			if got := rowOf(t, v, "▌"); got != row {
				t.Errorf("the cursor is on row %d, want %d", got, row)
			}
			isAt(t, v, fmt.Sprintf("b RIGHT %d-%d", line, line))
		})
	}
}

func TestAPlaceInTheFirstFileKeepsItsRow(t *testing.T) {
	e := numbered("a", 10, 4, 7)
	first := loaded(80, 20, e)
	first.Reveal(anchor("a", model.Right, 7))
	v := listed(80, 20, e)
	v.Restore(first.Place())
	sees(t, v, "loading…")
	v.SetFile(0, e.file())
	if got, want := screen(v), screen(first); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAPlaceFollowsItsLineToANewHead(t *testing.T) {
	e := numbered("a", 100, 60)
	first := loaded(80, 12, e)
	first.Reveal(anchor("a", model.Right, 60))
	e.after = "1\n2\n3\n4\n5\n" + e.after
	v := loaded(80, 12, e)
	v.Restore(first.Place())
	isAt(t, v, "a RIGHT 65-65")
}

func TestARestoredPlaceIsDroppedOnceTheUserMoves(t *testing.T) {
	a, b := numbered("a", 9, 2), numbered("b", 100, 60)
	v := listed(80, 12, a, b)
	v.Restore(Place{Path: "b", Side: model.Right, Line: 60})
	v.Top()
	v.SetFile(1, b.file())
	isAt(t, v, "a RIGHT 0-0")
}

func TestSearchGoesRoundTheChangeAndIntoFolds(t *testing.T) {
	far := strings.Repeat("x", 300)
	v := loaded(80, 12, edit{"a", "old Needle\n", "new needle\n"}, edit{"b", "", far + " NEEDLE\n"})
	v.Fold(1, "generated")
	v.SetQuery("needle")
	for i, want := range []string{"a LEFT 1-1", "a RIGHT 1-1", "b RIGHT 1-1", "a LEFT 1-1"} {
		if rank, total := v.NextMatch(1); rank != i%3+1 || total != 3 {
			t.Errorf("match %d of %d, want %d of 3", rank, total, i%3+1)
		}
		isAt(t, v, want)
	}
	v.NextMatch(-1)
	sees(t, v, "x NEEDLE")

	v.SetQuery("Needle")
	if _, total := v.NextMatch(1); total != 1 {
		t.Errorf("a capital letter found %d lines, want 1", total)
	}
	v.SetQuery("absent")
	if _, total := v.NextMatch(1); total != 0 {
		t.Errorf("found %d lines, want none", total)
	}
}

func TestContextOpensUpToTheWholeFile(t *testing.T) {
	e := numbered("a", 100, 20, 70)
	e.after = "first\n" + e.after // so that the two sides' numbers differ
	v := loaded(80, 120, e)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	v.Reveal(anchor("a", model.Right, 71))
	must(v.MoreContext())
	sees(t, v, " 57  58   a line 57.", " 83  84   a line 83.", "⋯ 33 lines", "⋯ 17 more lines")
	lacks(t, v, "a line 56.", "a line 84.")
	isAt(t, v, "a RIGHT 71-71")

	must(v.Press(tea.Mouse{Y: rowOf(t, v, "⋯ 33 lines"), Button: tea.MouseLeft}))
	sees(t, v, "a line 33.", "⋯ 13 lines", "a line 47.")

	must(v.ShowWholeFile())
	sees(t, v, "a line 40.", "100 101   a line 100.")
	lacks(t, v, "⋯")
	v.OnlyHunks()
	sees(t, v, "⋯ 43 lines")
}

func TestOnlyFilesNearTheScreenAreLaidOutOrKept(t *testing.T) {
	edits := make([]edit, 60)
	for i := range edits {
		edits[i] = numbered(fmt.Sprint("f", i), 30, 5, 20)
	}
	v := loaded(80, 12, edits...)
	count := func(is func(*file) bool) (n int) {
		for _, f := range v.files {
			if is(f) {
				n++
			}
		}
		return n
	}
	screen(v)
	v.Bottom()
	screen(v)
	if n := count(func(f *file) bool { return f.rows != nil }); n > 4 {
		t.Errorf("%d files were laid out to show the first and the last", n)
	}
	for v.NextFile(-1) {
		screen(v)
	}
	if n := count(func(f *file) bool { return f.source.text != nil }); n != mostSources {
		t.Errorf("%d files keep their text, want %d", n, mostSources)
	}
}
