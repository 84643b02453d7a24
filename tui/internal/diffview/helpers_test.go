package diffview

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

var dark = theme.New(true, colorprofile.TrueColor)

// An edit is one file of a test's change.
type edit struct{ path, before, after string }

func (e edit) file() model.File {
	f := model.File{Path: e.path, Status: model.Modified, Hunks: diff.Hunks([]byte(e.before), []byte(e.after), 3)}
	f.Additions, f.Deletions = diff.Count(f.Hunks)
	if e.before == "" {
		f.Status = model.Added
	} else if e.after == "" {
		f.Status = model.Deleted
	}
	return f
}

// numbered is a file of so many lines, of which the given ones are reworded.
func numbered(path string, lines int, changed ...int) edit {
	var before, after strings.Builder
	for n := 1; n <= lines; n++ {
		fmt.Fprintf(&before, "%s line %d.\n", path, n)
		if slices.Contains(changed, n) {
			fmt.Fprintf(&after, "%s line %d, changed.\n", path, n)
		} else {
			fmt.Fprintf(&after, "%s line %d.\n", path, n)
		}
	}
	return edit{path, before.String(), after.String()}
}

// listed returns a view whose files have not arrived.
func listed(width, height int, edits ...edit) *View {
	files := make([]model.File, len(edits))
	for i, e := range edits {
		files[i] = model.File{Path: e.path, Status: model.Modified}
	}
	v := New(dark, files, func(path string) ([]byte, error) {
		if i := slices.IndexFunc(edits, func(e edit) bool { return e.path == path }); i >= 0 {
			return []byte(edits[i].after), nil
		}
		return nil, fs.ErrNotExist
	})
	v.SetSize(width, height)
	v.SetOpenKey("enter")
	return v
}

func loaded(width, height int, edits ...edit) *View {
	v := listed(width, height, edits...)
	for i, e := range edits {
		v.SetFile(i, e.file())
	}
	return v
}

// asPatch takes away everything but the hunks.
func asPatch(v *View) *View {
	v.content = func(string) ([]byte, error) { return nil, fs.ErrNotExist }
	return v
}

// styled is the screen once all background work is done.
func styled(v *View) []string {
	for jobs := v.Work(); len(jobs) > 0; jobs = v.Work() {
		for _, job := range jobs {
			job()()
		}
	}
	return v.Rows()
}

func screen(v *View) string {
	rows := styled(v)
	for i, row := range rows {
		rows[i] = strings.TrimRight(ansi.Strip(row), " ")
	}
	return strings.Join(rows, "\n") + "\n"
}

func sees(t *testing.T, v *View, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := screen(v); !strings.Contains(got, text) {
			t.Fatalf("%q is not on screen:\n%s", text, got)
		}
	}
}

func lacks(t *testing.T, v *View, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := screen(v); strings.Contains(got, text) {
			t.Fatalf("%q is on screen:\n%s", text, got)
		}
	}
}

// rowOf is the screen row that holds text.
func rowOf(t *testing.T, v *View, text string) int {
	t.Helper()
	sees(t, v, text)
	return slices.IndexFunc(strings.Split(screen(v), "\n"), func(row string) bool { return strings.Contains(row, text) })
}

// isAt checks the cursor, written as "path SIDE first-last" with any block's id after it.
func isAt(t *testing.T, v *View, want string) {
	t.Helper()
	c := v.Cursor()
	if got := strings.TrimSpace(fmt.Sprintf("%s %s %d-%d %s", c.Path, c.Side, c.StartLine, c.Line, c.BlockID)); got != want {
		t.Fatalf("the cursor is at %q, want %q:\n%s", got, want, screen(v))
	}
}

func anchor(path string, side model.Side, line int) model.Anchor {
	return model.Anchor{Path: path, Side: side, StartLine: line, Line: line}
}

// card is a block whose rows read "<id 1>", "<id 2>" and so on.
func card(id string, at model.Anchor, height int) Block {
	return Block{ID: id, Anchor: at, Placement: model.Inline, Stop: true, Render: func(int, bool) []string {
		rows := make([]string, height)
		for i := range rows {
			rows[i] = fmt.Sprintf("<%s %d>", id, i+1)
		}
		return rows
	}}
}

func times(count int, do func()) {
	for range count {
		do()
	}
}
