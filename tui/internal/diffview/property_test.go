package diffview

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
)

// Whatever is done in whatever order, the screen has its exact size and the
// cursor is on it.
func TestAnythingAtAnySize(t *testing.T) {
	awkward := "\ttab 界界界 👩‍💻 ❤️ e\u0301 \x1b[2J \xff \u202e" + strings.Repeat(" long 界", 20) + "\r\n"
	edits := []edit{
		numbered("a", 80, 1, 30, 31, 80), {"界/" + strings.Repeat("ж界", 30), "x\n" + awkward, " x\n" + awkward + awkward},
		{"deleted", "one\ntwo", ""}, {"same", "x\n", "x\n"}, numbered("z", 40, 20),
	}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		v := listed(80, 24, edits...)
		if seed%4 == 0 {
			asPatch(v)
		}
		actions := randomActions(v, random, edits)
		for step := range 150 {
			chosen := random.IntN(len(actions))
			actions[chosen]()
			rows := v.Rows()
			if len(rows) != v.height {
				t.Fatalf("seed %d step %d: %d rows, want %d", seed, step, len(rows), v.height)
			}
			for _, row := range rows {
				if cells.Width(row) != v.width || !utf8.ValidString(row) {
					t.Fatalf("seed %d step %d: %q is %d cells, want %d", seed, step, row, cells.Width(row), v.width)
				}
			}
			if v.height > 2 && (v.y >= v.height || v.y+v.heightOf(v.cursor) <= v.highestRow()) {
				t.Fatalf("seed %d step %d action %d: the cursor is at row %d of %d", seed, step, chosen, v.y, v.height)
			}
			v.Place()
		}
	}
}

func randomActions(v *View, random *rand.Rand, edits []edit) []func() {
	either := func() bool { return random.IntN(2) == 0 }
	direction := func() int { return 2*random.IntN(2) - 1 }
	somewhere := func() model.Anchor {
		path := "elsewhere"
		if i := random.IntN(len(edits) + 1); i < len(edits) {
			path = edits[i].path
		}
		return anchor(path, sides[random.IntN(2)], random.IntN(90))
	}
	pointer := func() tea.Mouse {
		return tea.Mouse{X: random.IntN(100), Y: random.IntN(34) - 2, Button: tea.MouseLeft}
	}
	arrived := 0
	arrive := func() {
		if arrived < len(edits) {
			v.SetFile(arrived, edits[arrived].file())
			arrived++
		}
	}
	return []func(){
		arrive, arrive, arrive, v.Top, v.Bottom, v.ToggleFold, v.OnlyHunks, v.Release,
		func() { styled(v) },
		func() { v.SetSize(random.IntN(130), random.IntN(30)) },
		func() { v.SetSize(random.IntN(12), random.IntN(5)) },
		func() { v.SetOptions(Options{either(), either(), either(), either()}) },
		func() { times(random.IntN(9), func() { v.Move(1) }) },
		func() { v.Move(-1) },
		func() { v.Page(float64(direction()) / 2) },
		func() { v.Scroll(3 * direction()) },
		func() { v.Sideways(direction()) },
		func() { v.NextHunk(direction()) },
		func() { v.NextFile(direction()) },
		func() { v.NextBlock(direction()) },
		func() { v.SetQuery("界"); v.NextMatch(direction()) },
		func() { v.ToggleSelection() },
		func() { v.Reveal(somewhere()) },
		func() { v.SetViewed(random.IntN(len(edits)), either()) },
		func() { _ = v.Open() },
		func() { _ = v.MoreContext() },
		func() { _ = v.ShowWholeFile() },
		func() { _ = v.Press(pointer()) },
		func() { v.Drag(pointer()) },
		func() { v.SetBlocks([]Block{card("a", somewhere(), 1+random.IntN(40)), card("b", somewhere(), 3)}) },
	}
}
