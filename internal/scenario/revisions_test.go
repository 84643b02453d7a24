package scenario

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

func wantFiles(t *testing.T, u user, want []string, args ...string) {
	t.Helper()
	var got []string
	for _, f := range decode[report.Change](u.Run(append([]string{"diff", "--json"}, args...)...)).Files {
		got = append(got, f.Path)
	}
	if !slices.Equal(got, want) {
		t.Errorf("diff %v has %v, want %v", args, got, want)
	}
}

func wantNotes(t *testing.T, u user, want []string, args ...string) {
	t.Helper()
	var got []string
	for _, f := range decode[[]report.Finding](u.Run(append([]string{"list", "--json"}, args...)...)) {
		got = append(got, f.Body+" "+string(f.Status))
	}
	if !slices.Equal(got, want) {
		t.Errorf("list %v has %q, want %q", args, got, want)
	}
}

func TestACommitABranchAndPathsAreTargets(t *testing.T) {
	p := newProposal(t)
	last := p.Push("Document it", fakegithub.Files{"docs/pay.md": "Pay\n", "docs/old.txt": "Old\n"})
	u := newUser(t).With(p.github.Env("author")...).In(p.Repo.Clone())
	wantFiles(t, u, []string{"README", "pay.txt"}, "--commit", "main")
	wantFiles(t, u, []string{"docs/old.txt", "docs/pay.md"}, "--commit", last[:8])
	wantFiles(t, u, []string{"docs/old.txt", "docs/pay.md", "pay.txt"}, "--branch", p.Branch)
	wantFiles(t, u, []string{"docs/pay.md", "pay.txt"}, "1", "--", "*.md", "./pay.txt")
	u.Try("diff", "--branch", "nope").Exits(1).Says(`no branch "nope"`)
	u.Try("diff", "--commit", "nope").Exits(1).Says("names no commit")
	u.Try("diff", "1", "--commit", last).Exits(1).Says("give one of them")
	u.Try("review", "1", "--", "doc").Exits(1).Says("changes no file in doc")
	u.Run("diff", "--", "1").Prints("+retry forever")

	u.Run("add", "--commit", "origin/"+p.Branch, "--path", "docs/pay.md", "--line", "1", "--body", "On the commit")
	wantNotes(t, u, []string{"On the commit new"}, "--commit", last)
	u.Run("add", "--branch", p.Branch, "--path", "pay.txt", "--line", "20", "--body", "On the branch")
	u.Finish(u.Program("git", "switch", "--quiet", p.Branch)).Exits(0)

	// A narrowed review neither closes what lies outside it, nor passes it.
	m := fakemodel.Start(t)
	m.Answer(func(fakemodel.Request) fakemodel.Reply { return fakemodel.JSON(map[string]any{"findings": []any{}}) })
	inDocs := u.In(filepath.Join(u.Dir, "docs"))
	inDocs.With(m.Env()...).Run("review", "--", ".").Prints("INCOMPLETE").Says("read 2 of 3 files", "outside the paths")
	wantNotes(t, u, []string{"On the branch new"})
	wantNotes(t, inDocs, nil, "--", ".")
	u.With("GRIPPY_MODEL=none").Open("--", "docs/pay.md").Sees("B brief", "checks only", "Showing only files in docs/pay.md", "Pay")
}

func TestEachJujutsuChangeHasItsOwnReview(t *testing.T) {
	if _, err := exec.LookPath("jj"); err != nil {
		t.Skip("jj is not installed")
	}
	t.Parallel()
	u := newUser(t).With("JJ_USER=Ann", "JJ_EMAIL=ann@example.com").In(t.TempDir())
	jj := func(args ...string) string { return u.Finish(u.Program("jj", args...)).Exits(0).Stdout }
	jj("git", "init", "--colocate")
	writeFile(t, filepath.Join(u.Dir, "first.txt"), "one\n")
	u.Run("add", "--path", "first.txt", "--line", "1", "--body", "First")
	first := jj("log", "--no-graph", "-r", "@", "-T", "change_id.short()")
	jj("new")
	wantNotes(t, u, []string{"First new"})

	writeFile(t, filepath.Join(u.Dir, "second.txt"), "two\n")
	operation := jj("op", "log", "--ignore-working-copy", "--no-graph", "-n1", "-T", "id")
	wantFiles(t, u, []string{"second.txt"})
	wantFiles(t, u, []string{"second.txt"}, "--commit", "@")
	u.Run("add", "--path", "second.txt", "--line", "1", "--body", "Second")
	wantNotes(t, u, []string{"Second new"})
	if operation != jj("op", "log", "--ignore-working-copy", "--no-graph", "-n1", "-T", "id") {
		t.Error("reviewing made jj record an operation")
	}

	jj("describe", first, "-m", "Rewritten")
	wantNotes(t, u, []string{"First new"}, "--commit", first)
	jj("edit", first)
	wantNotes(t, u, []string{"First new"})
	u.Run("hook", "install").Says("`jj git push` runs no hook")
}
