package diffview

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

func paints(t *testing.T, v *View, style theme.Style, text string) {
	t.Helper()
	if rows := strings.Join(styled(v), "\n"); !strings.Contains(rows, style.Render(text)) {
		t.Errorf("%q is not drawn as %q:\n%q", text, style.Render(text), rows)
	}
}

func TestColoursAreRightInsideALongComment(t *testing.T) {
	head := "package a\n\n/*\n" + strings.Repeat("prose\n", 500)
	tail := strings.Repeat("prose\n", 500) + "*/\n"
	v := loaded(80, 20, edit{"a.go", head + "return this\n" + tail, head + "if for func\n" + tail})
	paints(t, v, dark.Syntax.Comment.On(dark.Diff.Added.Line), "if for func")
	paints(t, v, dark.Syntax.Comment.On(dark.Diff.Deleted.Line), "return this")
}

func TestAPatchIsColouredFromItsHunks(t *testing.T) {
	v := asPatch(loaded(80, 20, edit{"a.go", "", "// \xff\r\nreturn \"é\"\r\n"}))
	paints(t, v, dark.Syntax.Keyword.On(dark.Diff.Added.Line), "return")
	paints(t, v, dark.Syntax.String.On(dark.Diff.Added.Line), `"é"`)
}

func TestChangedWordsAreMarkedInTheLineThatALineBecame(t *testing.T) {
	v := loaded(80, 20, edit{"a", "send(request, 3)\n", "// Try harder.\nsend(request, 5)\n"})
	paints(t, v, dark.Diff.Deleted.Word, "3")
	paints(t, v, dark.Diff.Added.Word, "5")
	paints(t, v, dark.Diff.Added.Line, "// Try harder.")

	v.SetOptions(Options{Split: true})
	if rowOf(t, v, "request, 3") != rowOf(t, v, "request, 5") {
		t.Errorf("the two versions are not side by side:\n%s", screen(v))
	}
}

func TestARewrittenLineHasNoWordsMarked(t *testing.T) {
	v := loaded(80, 20, edit{"a", "the quick brown fox\n", "the rain falls softly\n"})
	paints(t, v, dark.Diff.Added.Line, "the rain falls softly")
}

func TestTheHeaderStaysAndNamesTheFunction(t *testing.T) {
	body := strings.Repeat("\tstep()\n", 30)
	v := loaded(80, 8, edit{"pay/a.go", "", "package a\n\nfunc First() {\n" + body + "}\n\nfunc Second(n int) {\n" + body + "}\n"})
	for line, want := range map[int]string{20: "func First()", 55: "func Second(n int)"} {
		v.Reveal(anchor("pay/a.go", model.Right, line))
		if rowOf(t, v, "pay/a.go") != 0 || rowOf(t, v, want) != 0 {
			t.Errorf("at line %d the first row lacks the file or %q:\n%s", line, want, screen(v))
		}
	}
}

func TestHidingWhitespaceKeepsRealChangesAndCards(t *testing.T) {
	e := numbered("a", 60, 11)
	for _, line := range []string{"a line 10.", "a line 30.", "a line 50."} {
		e.after = strings.Replace(e.after, line, "\t"+line, 1)
	}
	v := loaded(80, 40, e)
	v.SetBlocks([]Block{card("c", anchor("a", model.Right, 50), 1)})
	sees(t, v, "- a line 10.", "- a line 30.")
	v.SetOptions(Options{HideWhitespace: true})
	sees(t, v, " 10  10       a line 10.", "- a line 11.", "differ only in whitespace", "a line 50.", "<c 1>")
	lacks(t, v, "- a line 10.", "a line 30.", "- a line 50.")
}

func TestALongLineIsCutScrolledOrWrapped(t *testing.T) {
	v := loaded(40, 10, edit{"a", "", "start " + strings.Repeat("界", 30) + " finish\n"})
	sees(t, v, "start", "›")
	times(20, func() { v.Sideways(1) })
	sees(t, v, "‹", "finish")
	lacks(t, v, "start", "›")
	v.SetOptions(Options{Wrap: true})
	sees(t, v, "start", "↪", "finish")
	if got := strings.Count(screen(v), "界"); got != 30 {
		t.Errorf("wrapping shows %d of 30 characters", got)
	}
}

func TestColumnsStayAligned(t *testing.T) {
	lines := []string{"ab\t|", "界\t|", "😀\t|", "e\u0301\t|", "\xff\t|", "\t|\r", "\x1b\t|", "\u0301\t|", "界界|"}
	v := loaded(40, 12, edit{"a", "", strings.Join(lines, "\n") + "\n"})
	for i, row := range strings.Split(screen(v), "\n")[1 : 1+len(lines)] {
		before, _, _ := strings.Cut(row, "|")
		if got, want := cells.Width(before), v.gutterWidth(v.files[0])+tabWidth; got != want {
			t.Errorf("in %q the bar is at cell %d, want %d", lines[i], got, want)
		}
	}
}

func TestControlCharactersAreShownAndNotObeyed(t *testing.T) {
	f := edit{"dir\x1b[2J/a\n.go", "", "a\x1b[2Jb\ac\rd\u202ee\u009bf\n"}.file()
	f.Status, f.OldPath, f.Hunks[0].Section = model.Renamed, "old\a", "\x1b[2J"
	v := asPatch(listed(80, 6, edit{path: f.Path}))
	v.SetFile(0, f)
	sees(t, v, "a␛[2Jb␇c␍d<U+202E>e<U+009B>f", "dir␛[2J/a␊.go", "from old␇")
	if rows := strings.Join(styled(v), ""); strings.ContainsAny(rows, "\a\r\n\u202e\u009b") || strings.Contains(rows, "\x1b[2J") {
		t.Errorf("a control character reached the terminal: %q", rows)
	}
}

func TestLineEndsShowOnlyWhenTheyMatter(t *testing.T) {
	lacks(t, loaded(80, 8, edit{"a", "one\r\ntwo\r\n", "one\r\n2\r\n"}), "␍")
	sees(t, loaded(80, 8, edit{"a", "one\n", "one\r\n"}), "- one\n", "+ one␍")
	sees(t, loaded(80, 8, edit{"a", "one\n", "one"}), "- one\n", "+ one  (no newline at end of file)")
}

func TestFilesWithNoLinesSayWhy(t *testing.T) {
	huge := edit{"huge", "", strings.Repeat("x\n", hugeFile+1)}.file()
	for want, f := range map[string]model.File{
		"binary file":          {Binary: true},
		"empty file":           {Status: model.Added},
		"renamed from b":       {Status: model.Renamed, OldPath: "b"},
		"file → executable":    {OldMode: "100644", NewMode: "100755"},
		"not shown: too large": {Unavailable: "too large"},
		"folded: large":        huge,
	} {
		v := listed(80, 8, edit{path: "a"}, edit{path: "z"})
		f.Path = "a"
		v.SetFile(0, f)
		sees(t, v, want, "loading…")
	}
}

func TestWithoutColourSignsCarryTheMeaning(t *testing.T) {
	v := loaded(80, 12, edit{"a.go", "return 1\n", "return 2\nstruck\nmarked\n"})
	v.SetTheme(theme.New(true, colorprofile.ASCII))
	v.SetStruck([]model.Anchor{anchor("a.go", model.Right, 2)})
	v.Reveal(anchor("a.go", model.Right, 3))
	v.NextHunk(-1)
	sees(t, v, "▌  1     - return 1", "      1 + return 2", "✗      2 + struck", "┃      3 + marked")
	paints(t, v, theme.Style{Underline: true}, "2")
	paints(t, v, theme.Style{Strike: true}, "struck")
	if slices.ContainsFunc(styled(v), func(row string) bool { return strings.Contains(row, "38;") || strings.Contains(row, "48;") }) {
		t.Errorf("there are colours in %q", styled(v))
	}
}

func TestAMegabyteLine(t *testing.T) {
	long := strings.Repeat("var a=1;", 1<<17)
	v := loaded(80, 10, edit{"a.js", long + "old\n", long + "new\n"})
	v.SetQuery("new")
	v.NextMatch(1)
	if row := ansi.Strip(styled(v)[2]); !strings.Contains(row, "a=1;new") {
		t.Errorf("the end of the line is not in sight: %q", row)
	}
}
