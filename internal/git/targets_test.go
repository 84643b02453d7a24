package git

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestABranchShowsItsOwnWorkFromWhereverItIsOpened(t *testing.T) {
	for name, place := range map[string]func(*testing.T) (repo *gitrepo.Repo, dir string){
		"the root":       func(t *testing.T) (*gitrepo.Repo, string) { return feature(t), "." },
		"a subdirectory": func(t *testing.T) (*gitrepo.Repo, string) { return feature(t), "sub" },
		"a detached HEAD": func(t *testing.T) (*gitrepo.Repo, string) {
			return feature(t).Checkout("HEAD^0"), "."
		},
		"a SHA-256 repository": func(t *testing.T) (*gitrepo.Repo, string) {
			return feature(t, "--object-format=sha256"), "."
		},
		"a linked worktree": func(t *testing.T) (*gitrepo.Repo, string) {
			dir := t.TempDir()
			feature(t).Checkout("main").Git("worktree", "add", dir, "feature")
			return gitrepo.At(t, dir), "sub"
		},
		"a clone with no local main": func(t *testing.T) (*gitrepo.Repo, string) {
			return feature(t).Checkout("main").Clone("--branch=feature"), "."
		},
		"relative GIT_DIR and GIT_WORK_TREE": func(t *testing.T) (*gitrepo.Repo, string) {
			t.Setenv("GIT_DIR", "../.git")
			t.Setenv("GIT_WORK_TREE", "..")
			return feature(t), "sub"
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo, dir := place(t)
			repo.Write("sub/c.txt", "C\n").Write("new.txt", "n\n").Write("secret", "s\n")
			repo.Write(".gitignore", "secret\n.gitignore\n")

			got := worktree(t, repo.Path(dir))
			same(t, got.summary(), []string{"modified a.txt +1 -1", "added new.txt +1 -0", "modified sub/c.txt +1 -1"})
			same(t, got.Change().Base, repo.Git("rev-parse", "HEAD^"))
			same(t, got.Change().Head, repo.Head())
			for _, f := range got.files {
				same(t, f.NewBlob, repo.Git("hash-object", f.Path))
				same(t, got.content(t, f.Path, model.Right), repo.Read(f.Path))
			}
		})
	}
}

func TestWithNothingToCompareTheLastCommitIsShown(t *testing.T) {
	everything := []string{"added a.txt +1 -0", "added b.txt +1 -0", "added sub/c.txt +1 -0"}
	for name, tc := range map[string]struct {
		repo func(*gitrepo.Repo) *gitrepo.Repo
		want []string
		note string
	}{
		"on the default branch": {func(r *gitrepo.Repo) *gitrepo.Repo { return r.Checkout("main") },
			[]string{"modified b.txt +1 -1"}, "last commit"},
		"with no default branch": {func(r *gitrepo.Repo) *gitrepo.Repo { r.Git("branch", "-D", "main"); return r },
			[]string{"modified a.txt +1 -1"}, "last commit"},
		"at the first commit": {func(r *gitrepo.Repo) *gitrepo.Repo { return r.Checkout("main^") }, everything, "last commit"},
		"in a clone of depth 1": {func(r *gitrepo.Repo) *gitrepo.Repo { return r.Clone("--depth=1") },
			everything, "last commit"},
		"in a shallow clone that lacks the merge base": {func(r *gitrepo.Repo) *gitrepo.Repo {
			return r.Checkout("main").Clone("--depth=1", "--no-single-branch", "--branch=feature")
		}, everything, "git fetch --unshallow"},
	} {
		t.Run(name, func(t *testing.T) {
			got := worktree(t, tc.repo(feature(t)).Dir)
			same(t, got.summary(), tc.want)
			if !strings.Contains(got.Note(), tc.note) {
				t.Errorf("note = %q, want %q in it", got.Note(), tc.note)
			}
		})
	}
}

func TestARepositoryWithNoCommitShowsItsFiles(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := gitrepo.New(t, "--object-format="+format)
		same(t, worktree(t, repo.Dir).summary(), nil)

		repo.Write("staged", "s\n").Write("untracked", "u\n").Git("add", "staged")
		same(t, worktree(t, repo.Dir).summary(), []string{"added staged +1 -0", "added untracked +1 -0"})
		same(t, loader(t)(open(t, repo.Dir).Staged(t.Context())).summary(), []string{"added staged +1 -0"})
	}
}

func TestStagedIsTheIndexAlone(t *testing.T) {
	repo := feature(t)
	repo.Write("b.txt", "staged\n").Git("add", "b.txt")
	repo.Write("b.txt", "later\n").Write("intended", "i\n").Git("add", "--intent-to-add", "intended")

	got := loader(t)(open(t, repo.Dir).Staged(t.Context()))
	same(t, got.summary(), []string{"modified b.txt +1 -1"})
	same(t, got.content(t, "b.txt", model.Right), "staged\n")
}

func TestRangesMeanWhatTheyDoToGitDiff(t *testing.T) {
	repo := feature(t)
	repo.Git("update-ref", "refs/heads/--output=oops", "main")
	repo.Write("main", "a file with a branch's name\n").Git("tag", "--annotate", "--message=One", "v1.0", "main")
	both, own := []string{"modified a.txt +1 -1", "modified b.txt +1 -1"}, []string{"modified a.txt +1 -1"}

	for _, dir := range []string{repo.Dir, repo.Clone("--mirror").Dir} {
		r := open(t, dir)
		for spec, want := range map[string][]string{
			"main..feature": both, "main...feature": own, "main...": own, "HEAD~1..": own, "v1.0...HEAD": own,
			"...main": {"modified b.txt +1 -1"}, "--output=oops...feature": own, "main..main": nil,
		} {
			same(t, loader(t)(r.Range(t.Context(), spec)).summary(), want)
		}
	}
}

func TestAnUnknownRevisionIsNamed(t *testing.T) {
	repo := feature(t)
	r := open(t, repo.Dir)
	for spec, want := range map[string]string{
		"mian..feature": `"mian"`, "main...nope": `"nope"`, "--all..main": `"--all"`, "main": "not a range",
		"@{upstream}..": "no upstream", "main\nHEAD..": "names no commit",
	} {
		if _, err := r.Range(t.Context(), spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Range(%q) = %v, want %s in the error", spec, err, want)
		}
	}
	if _, err := r.Worktree(t.Context(), "nope"); err == nil || !strings.Contains(err.Error(), `"nope"`) {
		t.Errorf("an unknown base gave %v", err)
	}
	repo.Git("checkout", "--quiet", "--orphan", "apart")
	repo.Commit("Begin again")
	if _, err := r.Worktree(t.Context(), "main"); !errors.Is(err, ErrNoMergeBase) {
		t.Errorf("an unrelated base gave %v", err)
	}
}

func TestABaseNeedNotBeALocalBranch(t *testing.T) {
	clone := feature(t).Clone()
	same(t, loader(t)(open(t, clone.Dir).Worktree(t.Context(), "main")).Change().Base, clone.Git("rev-parse", "HEAD^"))
}

func TestOutsideARepository(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	t.Setenv("LANGUAGE", "de")
	if _, err := Open(t.Context(), dir); !errors.Is(err, ErrNoRepository) {
		t.Errorf("Open = %v", err)
	}
}

func TestInTheMiddleOfAMerge(t *testing.T) {
	repo := feature(t)
	repo.Write("b.txt", "mine\n").Commit("Edit b too")
	repo.Checkout("main").Write("a0.txt", "0\n").Write("z.txt", "z\n").Commit("Add two")
	if repo.Checkout("feature").Command("merge", "main").Run() == nil {
		t.Fatal("the merge had no conflict")
	}

	got := worktree(t, repo.Dir)
	same(t, got.summary(), []string{"modified a.txt +1 -1", "added a0.txt +1 -0", "modified b.txt +5 -1", "added z.txt +1 -0"})
	same(t, got.content(t, "b.txt", model.Right), repo.Read("b.txt"))
	same(t, loader(t)(open(t, repo.Dir).Staged(t.Context())).summary(), []string{
		"added a0.txt +1 -0", "modified b.txt it has a merge conflict; resolve it and stage it", "added z.txt +1 -0",
	})
}
