package scenario

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

const lintedCode = "import os\nshare = total / people\n"

type importCounts struct{ Added, Known, Addressed, Outside, Unplaced int }

func newLintedBranch(t *testing.T) (user, *gitrepo.Repo) {
	t.Helper()
	repo := gitrepo.New(t)
	repo.Write("old.py", "import sys\n").Commit("Begin")
	repo.Branch("feature").Write("pkg/split.py", lintedCode).Commit("Split the bill")
	return newUser(t).In(repo.Dir), repo
}

func unusedImport(path, module string) string {
	return fmt.Sprintf(`{"message": "%s imported but unused", "code": {"value": "F401"}, "location": {"path": %q, "range": {"start": {"line": 1}}},
		"suggestions": [{"range": {"start": {"line": 1, "column": 1}, "end": {"line": 2, "column": 1}}, "text": ""}]}`, module, path)
}

func ruffReport(diagnostics ...string) string {
	return `{"source": {"name": "ruff"}, "diagnostics": [` + strings.Join(diagnostics, ",") + "]}\n"
}

func (u user) wantImport(report string, want importCounts, flags ...string) {
	u.t.Helper()
	got := decode[importCounts](u.Piping(report).Run(append([]string{"import", "--json", "--file", "-"}, flags...)...))
	if got != want {
		u.t.Errorf("import %q = %+v, want %+v", flags, got, want)
	}
}

func TestALintersFindingIsImportedOnceAndClosedWhenItIsGone(t *testing.T) {
	u, repo := newLintedBranch(t)
	report := ruffReport(unusedImport(repo.Path("pkg/split.py"), "os"), unusedImport(repo.Path("old.py"), "sys"))

	u.wantImport(report, importCounts{Added: 1, Outside: 1})
	u.In(repo.Path("pkg")).wantImport(ruffReport(unusedImport("split.py", "os")), importCounts{Known: 1})
	f := u.List().One(t, "os imported")
	if f.Source != "import" || f.Origin != "ruff" || f.Decision != "proposed" || f.Line != 1 || f.Suggestion == nil || *f.Suggestion != "" {
		t.Errorf("imported as %+v", f)
	}

	u.wantImport(report, importCounts{Added: 1, Known: 1}, "--all")
	repo.Write("pkg/split.py", strings.TrimPrefix(lintedCode, "import os\n"))
	u.wantImport(ruffReport(), importCounts{}, "--tool", "pylint")
	u.wantImport(ruffReport(), importCounts{}, "--partial")
	u.wantImport(ruffReport(unusedImport("old.py", "sys")), importCounts{Known: 1, Addressed: 1})
	list := u.List()
	if fixed, left := list.One(t, "os imported"), list.One(t, "sys imported"); fixed.Status != "addressed" || left.Status == "addressed" || left.Placement != "off-diff" {
		t.Errorf("fixed: %+v\nleft: %+v", fixed, left)
	}
}

func TestNoOutputFromALinterIsNoFixUnlessTheUserSaysSo(t *testing.T) {
	u, _ := newLintedBranch(t)
	u.wantImport(ruffReport(unusedImport("pkg/split.py", "os")), importCounts{Added: 1})
	u.Piping("\n").Run("import", "--file", "-", "--tool", "ruff").Says("--allow-empty")
	u.wantImport("\n", importCounts{Addressed: 1}, "--tool", "ruff", "--allow-empty")
}

func TestABrokenReportImportsNothing(t *testing.T) {
	u, _ := newLintedBranch(t)
	u.Piping(ruffReport(unusedImport("pkg/split.py", "os"))+`{"message": `).Try("import", "--file", "-").
		Exits(1).Says("nothing was imported", "line 3", "cut short")
	if list := u.List(); len(list) != 0 {
		t.Errorf("stored %+v", list)
	}
}

func TestTheSameProblemFromALinterAndTheModelIsOneFinding(t *testing.T) {
	u, _ := newLintedBranch(t)
	m := fakemodel.Start(t)
	m.Answer(func(fakemodel.Request) fakemodel.Reply {
		return fakemodel.JSON(map[string]any{"findings": []map[string]any{{
			"line": 1, "quote": "import os", "title": "Unused import", "body": "The module os is imported and never used.",
			"category": "maintainability", "severity": "low", "suggestion": "",
		}}})
	})
	u.With(m.Env()...).Run("review", "--effort", "quick")
	u.wantImport(ruffReport(unusedImport("pkg/split.py", "os")), importCounts{Known: 1})
}

func TestLintersInTheUsersSettingsRunWithEveryLocalReview(t *testing.T) {
	u, repo := newLintedBranch(t)
	report := filepath.Join(u.Home, "report.json")
	writeFile(t, report, ruffReport(unusedImport("pkg/split.py", "os")))
	// git stands in for a linter, as it is on every system that runs these tests.
	u.Configure(fmt.Sprintf("linters:\n  mine: [git, -c, 'alias.lint=!cat \"%s\"; exit 1', lint]\n  broken: [git, lint]\n", filepath.ToSlash(report)))
	below := u.In(repo.Path("pkg"))

	below.Run("review", "--no-model").Prints("os imported but unused").Says("the linter broken gave no report")
	writeFile(t, report, "")
	below.Run("review", "--no-model").Prints("os imported but unused").Says("the linter mine gave no report")
	writeFile(t, report, ruffReport())
	below.Run("review", "--no-model")
	if f := u.List().One(t, "os imported"); f.Status != "addressed" || f.Origin != "mine" {
		t.Errorf("after a clean run: %+v", f)
	}

	repo.Write("pkg/split.py", "other = 1\n")
	u.Run("review", "--no-model", "main..feature").Says("the linters did not run")
}

func TestAReviewSaysWhatItsLintersDidNotRead(t *testing.T) {
	u, repo := newLintedBranch(t)
	u.Configure("linters:\n  mine: [git, -c, 'alias.lint=!echo \"{\\\"diagnostics\\\": []}\"; exit 2', lint]\n")
	repo.Write("a.py", "a = 1\n").Write("b.py", "b = 1\n").Git("add", "--all")
	repo.Write("a.py", "a = 2\n")
	u.Run("review", "--no-model", "--staged").Says(`no linter read 1 file, such as "a.py"`, "the linter mine failed")
	u.Run("review", "--no-model", "--staged", "--jq", ".problems[]").Prints("the linter mine failed")
}
