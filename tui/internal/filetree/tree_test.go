package filetree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

var plain = theme.New(true, colorprofile.ASCII)

func treeOf(paths ...string) *Tree {
	files := make([]model.File, len(paths))
	for i, path := range paths {
		files[i].Path = path
	}
	return New(files)
}

func shows(t *testing.T, tree *Tree, want ...string) {
	t.Helper()
	rows := tree.Rows(plain, 30, len(want)+footRows, true)[:len(want)]
	for i, row := range rows {
		rows[i] = strings.TrimRight(ansi.Strip(row), " ")
	}
	if got, want := strings.Join(rows, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFoldersShareRowsAndSumWhatTheyHide(t *testing.T) {
	tree := treeOf("go.sum", "src/main/pay/a.go", "src/main/pay/b.go", "src/test/c.go")
	tree.Entries = []Entry{{Note: "lock file"}, {Additions: 4, Deletions: 1, Viewed: true}, {Findings: 2}, {Findings: 1}}
	tree.Select(2)
	shows(t, tree,
		" Files             1/4 viewed",
		" ○ go.sum           lock file",
		" ▾ src",
		"   ▾ main/pay",
		"     ✓ a.go             +4 −1",
		"▌    ● b.go        2 findings",
		"   ▾ test",
		"     ● c.go         1 finding")

	for range 4 {
		tree.Collapse()
	}
	tree.Select(3)
	shows(t, tree, " Files             1/4 viewed", " ○ go.sum           lock file", "▌▸ src             3 findings", "")
	if tree.File() != NoFile {
		t.Errorf("a folder gave file %d", tree.File())
	}
}

func TestTheWindowFollowsTheCursorButNotTheWheel(t *testing.T) {
	var paths []string
	for i := range 50 {
		paths = append(paths, fmt.Sprint("f", i))
	}
	tree := treeOf(paths...)
	tree.Select(49)
	shows(t, tree, " Files            0/50 viewed", " ○ f47", " ○ f48", "▌○ f49")
	tree.Scroll(-10)
	if !tree.Click(2) || tree.File() != 38 {
		t.Errorf("the click chose file %d, want 38", tree.File())
	}
}

func TestAnyNameFitsAnyWidth(t *testing.T) {
	tree := treeOf("界界/\x1b[2J/日本 語.txt", "a//b", "/rooted", "trailing/", "")
	tree.Entries[0].Findings = 1000
	for width := range 40 {
		tree.Select(width % 5)
		for _, row := range tree.Rows(plain, width, 12, true) {
			if cells.Width(row) != width || strings.Contains(row, "\x1b[2J") {
				t.Errorf("width %d: %q", width, row)
			}
		}
	}
}

func TestFilesOfOneNameDifferWhereTheirRowsBegin(t *testing.T) {
	tree := treeOf("src/flask/blueprints_of_apps.py", "src/flask/sansio/blueprints_of_apps.py", "src/app.py")
	tree.Arrange([]Group{{Name: "Source", Files: []int{0, 1, 2}}})
	tree.Select(2)
	shows(t, tree,
		" Files             0/3 viewed",
		" ▾ Source",
		"   ○ flask/blueprints_of_app…",
		"   ○ sansio/blueprints_of_ap…",
		"▌  ○ app.py src")
}
