package git

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

func utf16(t *testing.T, order unicode.Endianness, text string) string {
	t.Helper()
	wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	check(t, err)
	return wide
}

func TestUTF16IsText(t *testing.T) {
	repo := gitrepo.New(t)
	repo.Write("edited.txt", utf16(t, unicode.BigEndian, "a\nb\n")).Write("saved.txt", "a\né\n").Commit("Begin")
	repo.Write("edited.txt", utf16(t, unicode.BigEndian, "a\nB\n")).Write("saved.txt", utf16(t, unicode.LittleEndian, "a\né\n"))
	repo.Write("new.txt", utf16(t, unicode.LittleEndian, "😀\n")).Write("sound.mp1", "\xff\xfe\x00\xd8\x01\x00")
	for range 2 { // uncommitted, then as the last commit
		got := worktree(t, repo.Dir)
		same(t, got.summary(), []string{"modified edited.txt +1 -1", "added new.txt +1 -0", "modified saved.txt +1 -1", "added sound.mp1 binary"})
		same(t, got.content(t, "edited.txt", model.Left), "\ufeffa\nb\n")
		same(t, got.content(t, "edited.txt", model.Right), "\ufeffa\nB\n")
		same(t, got.content(t, "new.txt", model.Right), "\ufeff😀\n")
		if repo.Git("status", "--short") != "" {
			repo.Commit("Save")
		}
	}
}

func TestFilesUnderACleanFilterAreReadAsGitWouldStoreThem(t *testing.T) {
	repo := gitrepo.New(t)
	repo.Git("config", "filter.crypt.clean", `printf '\0'; tr a-z n-za-m`)
	repo.Git("config", "filter.rot.clean", "tr a-z n-za-m")
	repo.Git("config", "filter.broken.clean", "false")
	repo.Git("config", "filter.broken.required", "true")
	repo.Write(".gitattributes", "*.key filter=crypt\n*.rot filter=rot\n*.bad filter=broken\n")
	repo.Write("edited.key", "old\n").Write("still.key", "plain\n").Commit("Begin")
	repo.Write("edited.key", "plain\n").Write("new.key", "plain\n").Write("new.rot", "plain\n").Write("new.bad", "plain\n")
	before := everyFile(t, repo.Dir)

	got := worktree(t, repo.Dir)
	for _, f := range got.files {
		content, _ := got.Content(t.Context(), f, model.Right) // there may be none to give
		if all := fmt.Sprint(f.Hunks, string(content)); strings.Contains(all, "plain") {
			t.Errorf("%s is read as it is on disk: %q", f.Path, all)
		}
		if f.Path == "new.bad" && f.Unread() == "" {
			t.Error("a file whose filter failed counts as read")
		}
	}
	same(t, got.content(t, "new.rot", model.Right), "cynva\n")
	still, err := got.Tree(model.Right).Read(t.Context(), "still.key")
	check(t, err)
	same(t, string(still), "\x00cynva\n")
	check(t, got.Tree(model.Right).Search(t.Context(), Pattern{Texts: []string{"plain"}}, func(path string) error {
		return fmt.Errorf("a search sees into %s", path)
	}))
	same(t, everyFile(t, repo.Dir), before)
}

func TestManyFilesThatWereRenamedAndEditedAreRenames(t *testing.T) {
	const files = 1500 // git by itself looks at 1,000
	var script strings.Builder
	for _, side := range []string{"old", "new"} {
		script.WriteString("commit refs/heads/many\ncommitter A <a@example.com> 0 +0000\ndata 0\ndeleteall\n")
		for i := range files {
			text := strings.Repeat(fmt.Sprintf("the text of %d\n", i), 5) + side + "\n"
			fmt.Fprintf(&script, "M 644 inline %s%d\ndata %d\n%s\n", side, i, len(text), text)
		}
	}
	repo := gitrepo.New(t)
	load := repo.Command("fast-import", "--quiet")
	load.Stdin = strings.NewReader(script.String())
	check(t, load.Run())
	c, err := open(t, repo.Dir).Commit(t.Context(), repo.Git("rev-parse", "many"))
	check(t, err)
	defer c.Close()
	same(t, len(c.Change().Files), files)
}
