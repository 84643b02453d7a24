package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/model"
)

const oddName = "say \"hi\"\tto\\ b/\n"

// everyKind is a branch with an uncommitted change of every kind.
func everyKind(t *testing.T) (repo *gitrepo.Repo, want []string) {
	t.Helper()
	repo = gitrepo.New(t)
	symlink(t, repo, "one", "link")
	symlink(t, repo, "one", "link kept")
	repo.Write("a.txt", sample.Lines("a %d", 20)).Write("code.go", "func f() {\n\n"+sample.Lines("\tx %d", 30)).Write("logo.png", "\x00old")
	repo.Write("gone", "g\n").Write("run.sh", "r\n").Write("retyped", "1\n2\n").Write("touched", "t\n")
	repo.Write(oddName, "odd\n").Write("was a file", "w\n")
	module := gitrepo.At(t, repo.Write("module/m", "m\n").Path("module"))
	module.Git("init", "--quiet", "--template=")
	module.Commit("One")
	repo.Commit("Begin")

	repo.Branch("feature").Git("mv", "a.txt", "日本 語.txt")
	repo.Write("code.go", strings.NewReplacer("x 1\n", "y\n", "\tx 12\n", "").Replace(repo.Read("code.go")))
	repo.Write("logo.png", "\x00new").Write("empty", "").Write("new.bin", "\x00").Write("crlf", "a\r\nb").Remove("gone")
	repo.Write(oddName, "diff --git a/x b/x\n").Remove("was a file").Write("was a file/now", "n\n")
	symlink(t, repo, "two", "link")
	symlink(t, repo, "one", "link kept")
	symlink(t, repo, "code.go", "retyped")
	symlink(t, repo, "code.go", "new link")
	touch(t, repo, "touched")
	check(t, os.Chmod(repo.Path("run.sh"), 0o755))
	module.Commit("Two")
	return repo, []string{
		"modified code.go +1 -2", "added crlf +2 -0", "added empty +0 -0", "deleted gone +0 -1", "modified link +1 -1",
		"modified logo.png binary", "modified module +1 -1", "added new link +1 -0", "added new.bin binary",
		"typechange retyped +1 -2", "modified run.sh +0 -0", "modified " + oddName + " +1 -1", "deleted was a file +0 -1",
		"added was a file/now +1 -0", "renamed a.txt => 日本 語.txt +0 -0",
	}
}

func TestAChangeReadsTheSameUnstagedStagedAndCommitted(t *testing.T) {
	repo, want := everyKind(t)
	unstaged := worktree(t, repo.Dir)
	same(t, unstaged.summary(), want)

	repo.Git("add", "--all")
	staged := loader(t)(open(t, repo.Dir).Staged(t.Context()))
	repo.Commit("Change everything")
	committed := loader(t)(open(t, repo.Dir).Range(t.Context(), "main...feature"))
	same(t, staged.files, committed.files)
	same(t, unstaged.files, committed.files)
	for _, f := range committed.files {
		for _, side := range []model.Side{model.Left, model.Right} {
			if f.Exists(side) {
				same(t, unstaged.content(t, f.Path, side), committed.content(t, f.Path, side))
			}
		}
	}
}

func TestNoSettingChangesAChangeAndNothingIsWritten(t *testing.T) {
	repo, _ := everyKind(t)
	want := worktree(t, repo.Dir).files

	home := gitrepo.At(t, t.TempDir())
	home.Write("order", "run.sh\n").Write("attributes", "*.go -diff\n*.png diff\nlink* diff=loud\nsay* diff=loud\n")
	home.Write("config", `
[color]
	ui = always
	diff = always
[core]
	abbrev = 4
	quotePath = false
	bigFileThreshold = 1
	pager = false
	attributesFile = `+filepath.ToSlash(home.Path("attributes"))+`
[diff]
	noprefix = true
	mnemonicPrefix = true
	srcPrefix = x/
	context = 0
	interHunkContext = 50
	algorithm = patience
	renames = false
	renameLimit = 1
	relative = true
	external = false
	suppressBlankEmpty = true
	submodule = log
	ignoreSubmodules = all
	orderFile = `+filepath.ToSlash(home.Path("order"))+`
[diff "loud"]
	textconv = false
	command = false
[submodule "module"]
	ignore = all
[status]
	showUntrackedFiles = no
`)
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": home.Path("config"), "GIT_DIFF_OPTS": "-u9", "GIT_EXTERNAL_DIFF": "false",
		"GIT_TRACE": "/dev/stdout", "GIT_GLOB_PATHSPECS": "1", "GIT_NOGLOB_PATHSPECS": "1",
	} {
		t.Setenv(name, value)
	}
	before := everyFile(t, repo.Dir)
	same(t, worktree(t, repo.Path("was a file")).files, want)
	same(t, everyFile(t, repo.Dir), before)
}

func TestAChangeCannotHideCodeBehindAnAttribute(t *testing.T) {
	repo := feature(t)
	repo.Write(".gitattributes", "* binary\n").Commit("Hide")
	same(t, loader(t)(open(t, repo.Dir).Range(t.Context(), "main...")).summary(),
		[]string{"added .gitattributes +1 -0", "modified a.txt +1 -1"})
}

func TestLineEndsAreThoseThatGitWillCommit(t *testing.T) {
	repo := feature(t).Checkout("main")
	repo.Git("config", "core.autocrlf", "true")
	repo.Git("config", "core.safecrlf", "true")
	repo.Write("a.txt", "a\r\nmore\r\n").Write("b.txt", "B\r\n").Write("new.txt", "n\r\n")

	got := worktree(t, repo.Dir)
	same(t, got.summary(), []string{"modified a.txt +1 -0", "added new.txt +1 -0"})
	same(t, got.content(t, "a.txt", model.Right), "a\nmore\n")
	same(t, got.content(t, "new.txt", model.Right), "n\n")
}

func TestAFileDroppedFromTheIndexIsListedOnce(t *testing.T) {
	repo := feature(t)
	repo.Git("rm", "--quiet", "--cached", "a.txt", "b.txt")
	repo.Write("sub/c.txt", "C\n").Write("nested/n", "n\n").Git("init", "--quiet", "--template=", "nested")
	same(t, worktree(t, repo.Dir).summary(), []string{"modified a.txt +1 -1", "modified sub/c.txt +1 -1"})
}

func TestContentMatchesTheHunksAfterAnotherSave(t *testing.T) {
	repo := feature(t).Write("a.txt", "first\n").Write("new.txt", "first\n").Write("z.bin", "\x00first")
	got := worktree(t, repo.Dir)
	repo.Write("a.txt", "second\n").Remove("new.txt").Write("z.bin", "\x00second")

	same(t, got.content(t, "a.txt", model.Right), "first\n")
	same(t, got.content(t, "new.txt", model.Right), "first\n")
	if _, err := got.Content(t.Context(), got.files[1], model.Left); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the old side of a new file gave %v", err)
	}
	if content, err := got.Content(t.Context(), got.files[2], model.Right); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an overwritten binary file gave %q, %v", content, err)
	}
}

func TestAFileBeyondTheLimitIsListedWithTheReason(t *testing.T) {
	repo := feature(t).Write("huge.log", sample.Lines("line %d", 2000)).Write("huge.iso", "\x00")
	check(t, os.Truncate(repo.Path("huge.log"), MaxFileBytes+1))
	check(t, os.Truncate(repo.Path("huge.iso"), MaxFileBytes+1))
	got := worktree(t, repo.Dir)
	same(t, got.summary(), []string{"modified a.txt +1 -1", "added huge.iso binary", "added huge.log larger than 32 MiB or 1000000 lines"})
	if _, err := got.Content(t.Context(), got.files[2], model.Right); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("its content gave %v", err)
	}
}

func TestAStreamCanBeAbandonedResumedAndClosed(t *testing.T) {
	repo := feature(t)
	repo.Write("long", strings.Repeat("x", 200_000)+"\n").Write("many", sample.Lines("line %d", 20_000)).Commit("Fill the pipe")
	r := open(t, repo.Dir)
	c, err := r.Worktree(t.Context(), "")
	check(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	if err := c.Stream(ctx, func(model.File) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled stream gave %v", err)
	}
	same(t, loader(t)(c, nil).summary(), []string{"modified a.txt +1 -1", "added long +1 -0", "added many +20000 -0"})

	unread, err := r.Worktree(t.Context(), "")
	check(t, err)
	unread.Close()
	if err := unread.Stream(t.Context(), func(model.File) error { return nil }); err == nil {
		t.Error("a comparison that was closed unread streamed as if it were whole")
	}
}

func TestAMissingObjectIsAnErrorNotAShorterChange(t *testing.T) {
	repo := feature(t)
	blob := repo.Git("rev-parse", "main:b.txt")
	repo.Remove(".git/objects/" + blob[:2] + "/" + blob[2:])

	c, err := open(t, repo.Dir).Range(t.Context(), "main..feature")
	if err == nil {
		defer c.Close()
		err = c.Stream(t.Context(), func(model.File) error { return nil })
	}
	if err == nil || !strings.Contains(err.Error(), blob) {
		t.Errorf("error = %v, want the object named", err)
	}
}

func TestAFileThatWasMovedIsARenameBeforeItIsStaged(t *testing.T) {
	repo := gitrepo.New(t).Write("one/same", "twin\n").Write("two/other", "twin\n").Write("edited", sample.Lines("e %d", 20))
	repo.Write("lost", sample.Lines("l %d", 20)).Write("logo", "\x00png").Write("z", "1\n").Commit("Begin")
	repo.Branch("feature").Write("to/edited", repo.Read("edited")+"more\n").Write("to/other", "twin\n").Write("to/same", "twin\n")
	repo.Write("to/logo", "\x00png").Write("unlike", sample.Lines("u %d", 20)).Write("z", "2\n")
	repo.Remove("one/same").Remove("two/other").Remove("edited").Remove("lost").Remove("logo")
	unstaged := worktree(t, repo.Dir)
	same(t, unstaged.summary(), []string{
		"deleted lost +0 -20", "renamed edited => to/edited +1 -0", "renamed logo => to/logo +0 -0",
		"renamed two/other => to/other +0 -0", "renamed one/same => to/same +0 -0", "added unlike +20 -0", "modified z +1 -1",
	})
	same(t, unstaged.content(t, "to/edited", model.Left)+"more\n", unstaged.content(t, "to/edited", model.Right))
	repo.Git("add", "--all")
	same(t, unstaged.files, worktree(t, repo.Dir).files)
}
