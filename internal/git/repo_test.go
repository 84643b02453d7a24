package git

import (
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestBranchesAndRemotes(t *testing.T) {
	origin := feature(t)
	origin.Git("branch", "--move", "main", "release/next")
	clone := origin.Checkout("release/next").Clone("--branch=feature")
	clone.Git("branch", "master")
	clone.Git("config", "url.git@work:.insteadOf", "work:")
	clone.Git("remote", "add", "fork", "work:acme/shop.git")
	clone.Git("config", "remote.fork.gh-resolved", "base")
	r := open(t, clone.Dir)

	remotes, err := r.Remotes(t.Context())
	check(t, err)
	url := clone.Git("remote", "get-url", "origin")
	same(t, remotes, []Remote{{"fork", "git@work:acme/shop.git", "work:acme/shop.git"}, {"origin", url, url}})
	name, err := r.DefaultBranch(t.Context())
	check(t, err)
	same(t, name, "release/next")
	ref, err := r.BaseRef(t.Context(), "feature")
	check(t, err)
	same(t, ref, "refs/remotes/origin/feature")

	for _, want := range []string{"feature", ""} {
		branch, err := r.Branch(t.Context())
		check(t, err)
		same(t, branch, want)
		clone.Checkout("HEAD^0")
	}
}

func TestTheDefaultBranchMayHaveTheUsersOwnName(t *testing.T) {
	repo := feature(t)
	repo.Git("branch", "--move", "main", "stable")
	repo.Git("config", "init.defaultBranch", "stable")
	name, err := open(t, repo.Dir).DefaultBranch(t.Context())
	check(t, err)
	same(t, name, "stable")
}

func TestHistory(t *testing.T) {
	repo := feature(t)
	second, third := repo.Head(), repo.Commit("Go on")
	r := open(t, repo.Dir)

	commits, err := r.Log(t.Context(), "main", "feature")
	check(t, err)
	date := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	same(t, commits, []model.Commit{
		{ID: second, Author: "author", Date: date, Subject: "Edit a", Body: "Because."},
		{ID: third, Author: "author", Date: date, Subject: "Go on"},
	})
	for ancestor, want := range map[string]bool{second: true, third: true, "main": false} {
		got, err := r.IsAncestor(t.Context(), ancestor, third)
		check(t, err)
		same(t, got, want)
	}
}

func TestFetchBringsCommitsAndLeavesNoTrace(t *testing.T) {
	origin := feature(t)
	clone := origin.Clone()
	head := origin.Commit("Push again")
	origin.Git("update-ref", "refs/pull/1/head", head)
	origin.Git("tag", "v1")
	clone.Git("remote", "set-head", "origin", "--delete")
	refs, r := clone.Git("for-each-ref"), open(t, clone.Dir)

	same(t, r.HasCommit(t.Context(), head), false)
	check(t, r.Fetch(t.Context(), "origin", "refs/pull/1/head", "feature", head))
	same(t, r.HasCommit(t.Context(), head), true)
	for _, ref := range []string{"feature:refs/heads/made", "--all"} {
		if r.Fetch(t.Context(), "origin", ref) == nil {
			t.Errorf("%q was taken for a ref", ref)
		}
	}
	same(t, clone.Git("for-each-ref"), refs)
	same(t, r.HasCommit(t.Context(), "FETCH_HEAD"), false)
}

func TestFetchFailsRatherThanAskForAPassword(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", "Basic")
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	t.Setenv("no_proxy", "*")
	t.Setenv("GIT_ASKPASS", "echo")
	err := open(t, gitrepo.New(t).Dir).Fetch(t.Context(), server.URL, "main")
	if err == nil || !strings.Contains(err.Error(), "prompts disabled") {
		t.Errorf("Fetch = %v", err)
	}
}

func TestATreeGivesTrackedFilesAndNothingElse(t *testing.T) {
	outside := gitrepo.At(t, t.TempDir()).Write("c.txt", "private\n")
	repo := feature(t)
	symlink(t, repo, outside.Path("c.txt"), "link")
	repo.Write("b.txt", "-needle() committed\n").Write("a.txt", "-needles\n").Write(".gitignore", ".env\n").Commit("Add")
	repo.Write("b.txt", "-needle() staged\n").Git("add", "b.txt")
	repo.Write("b.txt", "-needle() saved\n").Write(".env", "-needle private\n")
	symlink(t, repo, outside.Dir, "sub")
	r := open(t, repo.Dir)

	for state, c := range map[string]loaded{
		"committed": loader(t)(r.Range(t.Context(), "main...")),
		"staged":    loader(t)(r.Staged(t.Context())),
		"saved":     loader(t)(r.Worktree(t.Context(), "")),
	} {
		tree := c.Tree(model.Right)
		paths, err := tree.Paths(t.Context())
		check(t, err)
		same(t, paths, []string{".gitignore", "a.txt", "b.txt", "link", "sub/c.txt"})
		for _, texts := range [][]string{{"-needle"}, {"-need", "-needle", "a.*"}} {
			var found []string
			check(t, tree.Search(t.Context(), Pattern{Texts: texts, WholeWords: true}, func(path string) error {
				found = append(found, path)
				return nil
			}))
			same(t, found, []string{"b.txt"})
		}
		for path, want := range map[string]string{"b.txt": "-needle() " + state + "\n", "link": outside.Path("c.txt")} {
			content, err := tree.Read(t.Context(), path)
			check(t, err)
			same(t, string(content), want)
		}
		for _, path := range []string{".env", ".git/config", "sub", "../x", outside.Path("c.txt")} {
			if _, err := tree.Read(t.Context(), path); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s: Read(%q) = %v", state, path, err)
			}
		}
		if content, _ := tree.Read(t.Context(), "sub/c.txt"); strings.Contains(string(content), "private") {
			t.Errorf("%s: a file was read through a link", state)
		}
	}
}
