package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func writeScript(t *testing.T, path, body string) string {
	t.Helper()
	writeFile(t, path, "#!/bin/sh\n"+body+"\n")
	if err := os.Chmod(path, 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestACheckoutRunsNothingFollowsPushesAndKeepsChanges(t *testing.T) {
	p := newProposal(t)
	u := p.reviewer.In(p.Repo.Clone())
	git := func(args ...string) string { return u.Finish(u.Program("git", args...)).Exits(0).Stdout }
	p.Push("Filter", fakegithub.Files{".gitattributes": "* filter=tool\n"})
	p.reviewer.Run("sync", p.String())
	refs := git("for-each-ref")
	ran := filepath.Join(u.Home, "ran")
	tool := writeScript(t, filepath.Join(u.Home, "tool"), "touch "+ran+"; cat")
	for _, hook := range []string{"post-checkout", "post-index-change"} {
		writeScript(t, filepath.Join(u.Dir, ".git", "hooks", hook), "touch "+ran)
	}
	git("config", "filter.tool.smudge", tool)
	git("config", "filter.tool.clean", tool)

	dir := decode[report.Checkout](u.Run("checkout", "1", "--json")).Path
	wantText(t, contentOf(t, dir, "pay.txt"), "retry forever")
	p.Push("Less", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry twice"})})
	u.Run("sync", "1")
	wantText(t, contentOf(t, dir, "pay.txt"), "retry twice")

	writeFile(t, filepath.Join(dir, "README"), "my experiment\n")
	p.Push("Again", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry once"})})
	u.Run("sync", "1")
	u.Try("checkout", "1").Exits(1).Says("changes of your own")
	u.Try("checkout", "1", "--remove").Exits(1).Says("so it stays")
	writeFile(t, filepath.Join(dir, "README"), "shop\n")
	u.Run("checkout", "1").Prints(dir)
	wantText(t, contentOf(t, dir, "pay.txt"), "retry once")
	if _, err := os.Stat(ran); err == nil || git("for-each-ref") != refs || strings.Contains(contentOf(t, u.Dir, "pay.txt"), "retry") {
		t.Error("a hook or filter ran, or the user's own work changed")
	}

	git("-C", dir, "-c", "user.name=Me", "-c", "user.email=me@example.com", "commit", "--allow-empty", "-m", "Mine")
	u.Try("checkout", "1", "--remove").Exits(1).Says("so it stays")
	git("-C", dir, "branch", "mine")
	u.Run("checkout", "1", "--remove")
	if _, err := os.Stat(dir); err == nil || strings.Contains(git("worktree", "list"), dir) {
		t.Error("the checkout is still there")
	}
	p.reviewer.Try("checkout", p.String()).Exits(1).Says("gh repo clone acme/shop")
}

func TestTheEditorGetsTheReviewedCodeAndTheShellItsCheckout(t *testing.T) {
	p := newProposal(t)
	u := p.reviewer.In(p.Repo.Clone())
	show := `for last; do :; done; ls -l "$last" | cut -c1-4; grep retry "$last"; read -r _`
	u = u.With("EDITOR="+writeScript(t, filepath.Join(u.Home, "editor"), show),
		"SHELL="+writeScript(t, filepath.Join(u.Home, "shell"), `echo "here: $(grep retry pay.txt)"; read -r _`))

	term := u.Open("1").Sees("S submit").Press("o").Sees("-r--", "retry forever").Press("enter").Sees("a read-only copy")
	term.Press("$").Sees("here: retry forever").Press("enter").Sees("S submit")
	term.Press("o").Sees("-rw-").Press("enter").Sees("S submit").Quit()
	u.With("EDITOR=ls").Run("checkout", "1", "--editor").Prints("pay.txt")
}

func TestACheckoutIsNotFetchedIntoFromAmongItsOwnFiles(t *testing.T) {
	p := newProposal(t)
	u := p.reviewer.In(p.Repo.Clone())
	dir := decode[report.Checkout](u.Run("checkout", "1", "--json")).Path
	// A setting that names a program by a relative path, as core.hooksPath often does.
	u.Finish(u.Program("git", "config", "remote.origin.uploadpack", "sh ./connect 2>/dev/null; git upload-pack")).Exits(0)
	ran := filepath.Join(u.Home, "ran")
	writeFile(t, filepath.Join(dir, "connect"), "touch "+ran+"\n")
	p.Push("Less", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry twice"})})
	p.reviewer.Run("sync", p.String())
	wantText(t, contentOf(t, dir, "pay.txt"), "retry twice")
	if _, err := os.Stat(ran); err == nil {
		t.Error("a file of the checkout was run")
	}
}
