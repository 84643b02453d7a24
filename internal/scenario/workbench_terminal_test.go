package scenario

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

// script returns the path of a shell script with this body.
func script(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my tool")
	writeFile(t, path, "#!/bin/sh\n"+body+"\n")
	if err := os.Chmod(path, 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASignalRestoresTheTerminalAndKeepsTheDraft(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path("")).With("GRIPPY_MODEL=none")
	typed := ""
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		term := u.Open().Sees("checks only", typed).Press("C").Type(signal.String() + ";")
		typed += signal.String() + ";"
		term.Sees(typed).Signal(signal).Exit()
		if !term.Restored() {
			t.Errorf("after %v the terminal is not restored:\n%s", signal, term.Screen())
		}
	}
	term := u.Open().Sees("checks only", typed).Press("C", "ctrl+c")
	if code := term.Exit(); code != 0 || !term.Restored() {
		t.Errorf("ctrl+c gave exit code %d and left:\n%s", code, term.Screen())
	}
}

func TestSuspendingReturnsToTheShellAndBack(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path("")).With("GRIPPY_MODEL=none")
	shell := u.Program("sh", "-mc", `"$0"; echo in the shell; read line; echo "read $line"; fg`, binary(t))
	term := terminal.Start(t, shell, 100, 30).Sees("checks only").Press("ctrl+z").Sees("in the shell")
	if !term.Restored() {
		t.Errorf("the shell got this terminal:\n%s", term.Screen())
	}
	term.Type("a line\n").Sees("checks only").Press("?").Sees("accept into the pending review").Press("esc").Quit()
}

func TestAFindingIsRewrittenInTheUsersEditor(t *testing.T) {
	t.Parallel()
	u, term := atDesk(t, "EDITOR="+script(t, `grep -q 'Begun here' "$1" || exit 1
printf -- '---\ntitle: Nil body\nseverity: high\nlines: 4-5\n---\nFinished there.\n\n~~~suggestion\n\tresp := must(send())\n~~~\n' | tr '~' '\140' >"$1"`))
	goTo(term, "defer").Press("c").Type("Begun here").Press("ctrl+o").Sees("Comment on pay/retry.go:4-5", "Finished there.")
	term.Press("ctrl+s").Sees("pending 1").Quit()

	f := u.List().One(t, "Nil body")
	if f.Body != "Finished there." || f.Severity != "high" || f.StartLine != 4 || f.Line != 5 || f.Suggestion == nil || *f.Suggestion != "\tresp := must(send())" {
		t.Errorf("got %+v", f)
	}
}

func TestWhatIsSavedInTheUsersEditorOutlivesTheTerminal(t *testing.T) {
	t.Parallel()
	u, term := atDesk(t, "EDITOR="+script(t, `echo 'Saved there.' >>"$1"; while echo editing; do sleep 0.1; done`), "TMPDIR="+t.TempDir())
	term.Press("C").Type("Begun here").Press("ctrl+o").Until("the saved text is in the store", func(string) bool {
		return strings.Contains(u.Run("export", "--json").Stdout, "Saved there.")
	})
	term.Kill()
	u.Open().Sees("Begun here", "Saved there.")
}

func TestAnEditorThatFailsLosesNothing(t *testing.T) {
	t.Parallel()
	_, term := atDesk(t, "EDITOR="+script(t, "exit 3"))
	term.Press("C").Type("Begun here").Press("ctrl+o").Sees("the editor failed: exit status 3", "Begun here")
}

func TestTheLineOpensInTheEditorAndWhatWasChangedThereIsNoticed(t *testing.T) {
	t.Parallel()
	_, term := atDesk(t, "EDITOR="+script(t, `echo "// opened at $1" >>"$2"`))
	goTo(term, "defer").Press("o").Sees("The files have changed.").Press("L").Sees("// opened at +5")
}

func TestALineHasAPermalinkAndAPage(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	opened := filepath.Join(t.TempDir(), "opened")
	term := r.With("GRIPPY_MODEL=none", "GH_BROWSER='"+script(t, `echo "$1" >'`+opened+`'`)+"'").Open(r.pr.String()).Sees("viewed   pending")

	link := "https://" + r.gh.Host + "/acme/shop/blob/" + r.pr.Head() + "/retry.go#L3-L4"
	goTo(term, "defer").Press("v", "j", "y").Sees("Copied " + link)
	term.Until("the link is sent to the clipboard", func(string) bool {
		return strings.Contains(term.Output(), "]52;c;"+base64.StdEncoding.EncodeToString([]byte(link)))
	})
	term.Press("O").Sees("Opened https://")
	page, err := os.ReadFile(opened)
	if !regexp.MustCompile(`/acme/shop/pull/1/files#diff-[0-9a-f]{64}R3-R4\n$`).Match(page) {
		t.Errorf("the browser got %q (%v)", page, err)
	}
}

func TestAPatchOnStandardInputLeavesTheKeysWorking(t *testing.T) {
	t.Parallel()
	patch := "--- a/app.js\n+++ b/app.js\n@@ -1 +1,2 @@\n start();\n+debugger;\n"
	term := terminal.Start(t, newUser(t).Piping(patch).Command("--patch", "-"), 80, 24).Sees("Debugger statement", "Ollama is not running")
	// A reload shows in that the cursor goes from the card back to its line.
	term.Press("}", "a").Sees("pending 1", "┏ MEDIUM").Press("L").Sees("pending 1", "╭ MEDIUM")
	term.Press("?").Sees("Keys").Press("esc").Sees("pending 1").Quit()
}

func TestKeysCanBeChangedAndAWrongNameIsExplained(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path("")).With("GRIPPY_MODEL=none")
	u.Add("pay/retry.go", 5, "Not needed.")
	u.Configure("keys:\n  reject: [Ctrl+K, n]\n")
	term := u.Open().Sees("checks only").Press("}").Sees("ctrl+k delete").Press("x", "?").Sees("ctrl+k n", "pending 1")
	term.Press("esc", "n").Sees("Deleted", "pending 0").Quit()

	u.Configure("keys:\n  regect: [n]\n")
	if code := u.Open().Sees(`no action "regect"`, `"reject"`).Exit(); code != 1 {
		t.Errorf("exit code = %d, want 1", code)
	}
}

func TestTheMouseWorksTheFooterAndTheLists(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path("")).With("GRIPPY_MODEL=none")
	u.Add("pay/retry.go", 4, "The first remark.")
	u.Add("pay/retry.go", 6, "The second remark.")
	// The footer's keys shift until the review has loaded, which "B brief" shows.
	term := u.Open().Sees("B brief   j down   F comments")
	term.Click(terminal.Left, "F comments").Sees("1/2 ╮")
	term.Click(terminal.WheelDown, "The first remark.").Sees("2/2 ╮").Click(terminal.Left, "The first remark.").Sees("1/2 ╮")
	term.Click(terminal.Left, "x delete").Sees("pending 1").Click(terminal.Left, "esc close").Loses("╭ Comments").Quit()
	if got := u.List().One(t, "first").Decision; got != "rejected" {
		t.Errorf("the first is %s", got)
	}
}

func TestColoursSuitTheTerminal(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path("")).With("GRIPPY_MODEL=none")
	u.Add("pay/retry.go", 5, "With `code`, a [link](https://example.com) and\n\n```go\nreturn nil\n```", "--severity", "high")
	header := func(term *terminal.Terminal) string {
		first, _, _ := strings.Cut(term.Styled(), "\n")
		return first
	}
	light := header(u.With("GRIPPY_THEME=light").Open().Sees("checks only"))
	if dark := header(u.Open().Sees("checks only")); dark == light {
		t.Errorf("a dark terminal got the light theme: %q", dark)
	}
	white := terminal.StartLight(t, u.Command(), 120, 40)
	white.Until("it takes the light theme", func(string) bool { return header(white) == light })

	plain := u.With("NO_COLOR=1").Open().Sees("checks only").Press("}").Sees("┏ HIGH", "`code`")
	if colour := regexp.MustCompile(`\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m`).FindString(plain.Output()); colour != "" {
		t.Errorf("NO_COLOR is set, and yet it sent %q", colour)
	}
}

func TestOnlyCommittedLinesOnGitHubHaveAPermalink(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	u := newUser(t).In(repo.Path("")).With("GRIPPY_MODEL=none")
	u.Open().Sees("checks only").Press("y").Sees("not in a hosted repository").Quit()

	repo.Git("remote", "add", "origin", "https://github.com/acme/shop.git")
	repo.Write("zebra.txt", "not committed\n")
	term := goTo(u.Open().Sees("checks only"), "defer").Press("y").Sees("https://github.com/acme/shop/blob/" + repo.Head() + "/pay/retry.go#L5")
	goTo(term, "not committed").Press("y").Sees("zebra.txt has changes that are not committed")
}

func TestAPatchCannotSendTheEditorOutOfTheClone(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	u := newUser(t).In(repo.Path(""))
	writeFile(t, filepath.Join(u.Home, "notes.txt"), "private\n")
	if err := os.Symlink(u.Home, repo.Path("out")); err != nil {
		t.Skip(err)
	}
	patch := "--- a/out/notes.txt\n+++ b/out/notes.txt\n@@ -1 +1 @@\n-private\n+public\n"
	u.With("EDITOR="+script(t, "exit 1")).Piping(patch).Open("--patch", "-").Sees("public").Press("o").Sees("is not a file in your working tree")
}
