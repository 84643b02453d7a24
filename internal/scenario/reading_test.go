package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

// verses is sixty numbered lines, with pairs of old and new text replaced.
func verses(name string, replacements ...string) string {
	var text strings.Builder
	for n := 1; n <= 60; n++ {
		fmt.Fprintf(&text, "%s verse %d.\n", name, n)
	}
	return strings.NewReplacer(replacements...).Replace(text.String())
}

// twoPoems is a branch of two commits. The first rewords verses 30 and 32 of
// one poem; the second adds a title, rewords verse 32 again, and edits the other.
func twoPoems(t *testing.T) (user, *gitrepo.Repo) {
	repo := gitrepo.New(t).Write("one.txt", verses("one")).Write("poems/two.txt", verses("two"))
	repo.Commit("Write two poems")
	repo.Branch("reword").Write("one.txt", verses("one", "verse 30.", "thirty", "verse 32.", "draft"))
	repo.Commit("Reword the first")
	repo.Write("one.txt", "A title\n"+verses("one", "verse 30.", "thirty", "verse 32.", "final"))
	repo.Write("poems/two.txt", verses("two", "verse 50.", "fifty")).Commit("Finish both")
	return newUser(t).In(repo.Dir).With("GRIPPY_MODEL=none"), repo
}

// read opens the workbench and waits until the change has a verdict.
func (u user) read(args ...string) *terminal.Terminal {
	u.t.Helper()
	return u.Open(args...).Sees("checks only")
}

func cursorOn(term *terminal.Terminal, text string) *terminal.Terminal {
	return term.Until("the cursor on "+text, func(screen string) bool {
		_, after, _ := strings.Cut(screen, "▌")
		row, _, _ := strings.Cut(after, "\n")
		return strings.Contains(row, text)
	})
}

func TestReopeningReturnsToTheSameLineAndLayout(t *testing.T) {
	t.Parallel()
	u, repo := twoPoems(t)
	term := u.read().Press("/").Type("fifty").Press("enter").Sees("Match 1 of 1")
	cursorOn(term, "50 + two fifty").Press("t").Loses("Files").Quit()

	repo.Write("poems/two.txt", "Another\ntitle\n"+verses("two", "verse 50.", "fifty"))
	cursorOn(u.read(), "52 + two fifty").Loses("Files").Quit()
}

func TestAViewedFileFoldsAndStaysViewedUntilItChanges(t *testing.T) {
	t.Parallel()
	u, repo := twoPoems(t)
	term := u.read().Sees("one thirty").Press("space").Sees("1/2 viewed", "✓ one.txt").Loses("one thirty")
	cursorOn(term, "poems/two.txt").Press("u").Sees("0/2 viewed", "one thirty").Press("g", "space").Sees("1/2 viewed").Quit()
	u.read().Sees("1/2 viewed", "folded").Quit()

	repo.Write("one.txt", "Rewritten\n")
	u.read().Press("g").Sees("0/2 viewed", "one verse 1.").Quit()
}

func TestACommentMadeInOneCommitLandsOnTheSameCodeAtTheHead(t *testing.T) {
	t.Parallel()
	u, _ := twoPoems(t)
	term := u.read().Press(">").Sees("Commit 1 of 2", "Reword the first", "one draft").Loses("two.txt")
	term.Click(terminal.Left, "one draft").Sees("no comments here")
	term.Click(terminal.Left, "one thirty").Press("c").Type("Why in words?").Press("ctrl+s").Sees("pending 1", "Why in words?")
	term.Press(">").Sees("Commit 2 of 2", "two fifty").Press("esc").Loses("Commit 2").Sees("Why in words?").Quit()

	if f := u.List().One(t, "Why in words?"); f.Path != "one.txt" || f.Line != 31 {
		t.Errorf("the comment is at %s:%d, want one.txt:31", f.Path, f.Line)
	}
}

func TestSinceMyReviewShowsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	u, repo := twoPoems(t)
	u.Run("review", "--no-model")
	repo.Write("poems/two.txt", verses("two", "verse 50.", "fifty", "verse 10.", "ten")).Commit("One more")
	term := u.read().Press("i").Sees("Since your review", "+ two ten").Loses("two fifty").Loses("one.txt")
	term.Press("i").Loses("Since your review").Sees("one thirty").Quit()
}

func TestFindingAFileOpeningItsContextAndDraggingOverLines(t *testing.T) {
	t.Parallel()
	u, _ := twoPoems(t)
	term := u.read().Press("ctrl+p").Type("ptwo").Sees("1/2").Press("enter")
	cursorOn(term, "poems/two.txt").Press("]", "+").Sees("two verse 44.")
	term.Drag(terminal.Left, "two verse 44.", "two verse 46.").Press("c").Type("Cut these.").Press("ctrl+s").Sees("pending 1")
	cursorOn(term.Click(terminal.Left, "○ one.txt"), "▾ one.txt").Quit()

	if f := u.List().One(t, "Cut these."); f.StartLine != 44 || f.Line != 46 || f.Placement != "off-diff" {
		t.Errorf("the comment is on lines %d to %d, %s; want 44 to 46, off-diff", f.StartLine, f.Line, f.Placement)
	}
}

func TestOnlyTheBaseBranchCanFoldAFileAsGenerated(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).Write(".gitattributes", "built.txt linguist-generated\n")
	repo.Commit("Start")
	repo.Branch("hide").Write(".gitattributes", "*.txt linguist-generated\n").Write("built.txt", "by a tool\n").Write("sly.txt", "by hand\n")
	term := newUser(t).In(repo.Dir).With("GRIPPY_MODEL=none").read().Sees("folded: generated", "by hand").Loses("by a tool")
	term.Press(".", "enter").Sees("by a tool").Quit()
}

func TestEscapesInCodeAndNamesNeverReachTheTerminal(t *testing.T) {
	t.Parallel()
	const patch = "--- /dev/null\n+++ \"b/x\\033]0;title\\a.txt\"\n@@ -0,0 +1 @@\n+a\x1b]0;title\ab\rc\x1b[2Jd\n"
	u := newUser(t).With("GRIPPY_MODEL=none", "NO_COLOR=1")
	writeFile(t, u.Home+"/sly.diff", patch)
	term := u.read("--patch", "sly.diff").Sees("a␛]0;title␇b␍c␛[2Jd", "x␛]0;title␇.txt")
	term.Resize(3, 2).Resize(30, 9).Press("j", "s", "w").Resize(80, 24).Sees("␛[2Jd").Quit()
	if out := term.Output(); strings.Contains(out, "\x1b]0;title") || strings.Contains(out, "38;2;") || strings.Contains(out, "38;5;") {
		t.Errorf("the terminal was sent a title or a colour: %q", out)
	}
}

func TestStruckLinesAreMarkedUntilTheStrikeIsUndone(t *testing.T) {
	t.Parallel()
	u, _ := twoPoems(t)
	term := u.read().Click(terminal.Left, "one thirty").Press("D").Sees("pending 1").Press("g").Sees("✗     31 + one thirty")
	term.Press("u").Sees("pending 0").Loses("✗     31").Quit()
}
