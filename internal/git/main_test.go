package git

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestMain(m *testing.M) {
	gitrepo.Isolate()
	m.Run()
}

func open(t testing.TB, dir string) *Repo {
	t.Helper()
	r, err := Open(t.Context(), dir)
	check(t, err)
	t.Cleanup(r.Close)
	return r
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// A loaded comparison has been streamed to its end.
type loaded struct {
	*Comparison
	files []model.File
}

// loader returns a function that takes the results of Worktree, Range and the like.
func loader(t *testing.T) func(*Comparison, error) loaded {
	return func(c *Comparison, err error) loaded {
		t.Helper()
		check(t, err)
		t.Cleanup(c.Close)
		l, listed := loaded{Comparison: c}, c.Change().Files
		check(t, c.Stream(t.Context(), func(f model.File) error {
			if want := listed[len(l.files)]; f.Path != want.Path || f.Status != want.Status {
				t.Errorf("streamed %s %s, listed %s %s", f.Status, f.Path, want.Status, want.Path)
			}
			l.files = append(l.files, f)
			return nil
		}))
		return l
	}
}

func worktree(t *testing.T, dir string) loaded {
	t.Helper()
	return loader(t)(open(t, dir).Worktree(t.Context(), ""))
}

// summary describes each file in a line, such as "modified a.go +1 -2".
func (l loaded) summary() []string {
	var lines []string
	for _, f := range l.files {
		detail := fmt.Sprintf("+%d -%d", f.Additions, f.Deletions)
		if f.Binary {
			detail = "binary"
		} else if f.Unavailable != "" {
			detail = f.Unavailable
		}
		lines = append(lines, fmt.Sprintf("%s %s %s", f.Status, strings.TrimPrefix(f.OldPath+" => "+f.Path, " => "), detail))
	}
	return lines
}

func (l loaded) content(t *testing.T, path string, side model.Side) string {
	t.Helper()
	f, _ := l.Change().File(path)
	content, err := l.Content(t.Context(), f, side)
	check(t, err)
	return string(content)
}

// feature is a repository whose branch edited a.txt after leaving main, which
// has since edited b.txt.
func feature(t *testing.T, options ...string) *gitrepo.Repo {
	t.Helper()
	repo := gitrepo.New(t, options...)
	repo.Write("a.txt", "a\n").Write("b.txt", "b\n").Write("sub/c.txt", "c\n").Commit("Begin")
	repo.Git("branch", "feature")
	repo.Write("b.txt", "B\n").Commit("Edit b")
	repo.Checkout("feature").Write("a.txt", "A\n").Commit("Edit a\n\nBecause.")
	return repo
}

func symlink(t *testing.T, repo *gitrepo.Repo, target, name string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither the links nor the file names that this needs")
	}
	check(t, os.Symlink(target, repo.Remove(name).Path(name)))
}

func touch(t *testing.T, repo *gitrepo.Repo, name string) {
	t.Helper()
	past := time.Now().Add(-time.Hour)
	check(t, os.Chtimes(repo.Path(name), past, past))
}

// everyFile reads a whole directory, .git included.
func everyFile(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		files[path] = string(content)
		return err
	}))
	return files
}
