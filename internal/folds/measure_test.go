//go:build measure

package folds_test

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/diff/patch"
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

// The colours in which git is asked to mark moved lines.
const oldMoved, newMoved = "\x1b[35m", "\x1b[36m"

// TestAgainstGit takes GRIPPY_COMMITS, as in "../flask@1d8b53f7 .@a8bd096".
func TestAgainstGit(t *testing.T) {
	for item := range strings.FieldsSeq(os.Getenv("GRIPPY_COMMITS")) {
		dir, commit, _ := strings.Cut(item, "@")
		t.Run(commit, func(t *testing.T) { compareWithGit(t, gitrepo.At(t, dir), commit) })
	}
}

func compareWithGit(t *testing.T, repo *gitrepo.Repo, commit string) {
	files, err := patch.Parse(bytes.NewReader(repo.Output("diff", commit+"~", commit)))
	if err != nil {
		t.Fatal(err)
	}
	change := model.Change{Files: files}
	contents := map[model.Side]tree{model.Left: {}, model.Right: {}}
	for _, file := range change.Files {
		if file.Exists(model.Left) {
			contents[model.Left][file.Path] = string(repo.Output("show", commit+"~:"+cmp.Or(file.OldPath, file.Path)))
		}
		if file.Exists(model.Right) {
			contents[model.Right][file.Path] = string(repo.Output("show", commit+":"+file.Path))
		}
	}
	found := find(t, change, folds.Code{Content: codeOf(contents[model.Left]).Content})
	marked := markedByGit(repo, commit, change)
	var all, whole tally
	for _, file := range change.Files {
		for side, files := range contents {
			lines := diff.SplitLines([]byte(files[file.Path]))
			inWhole := inWholeDeclarations(file.Path, lines, marked[fileSide{file.Path, side}])
			for number := range marked[fileSide{file.Path, side}] {
				_, folded := found[file.Path].FoldAt(side, number)
				all.add(folded)
				if !inWhole[number] {
					continue
				}
				whole.add(folded)
				if !folded && testing.Verbose() {
					t.Logf("shown: %s:%d %s %s", file.Path, number, side, lines[number-1])
				}
			}
		}
	}
	t.Logf("folded %d of git's %d in whole declarations, and %d of all its %d; %d left to read",
		whole.folded, whole.marked, all.folded, all.marked, found.ToRead())
	if whole.folded*10 < whole.marked*9 {
		t.Error("that is under 90%")
	}
}

type tally struct{ marked, folded int }

func (t *tally) add(folded bool) {
	t.marked++
	if folded {
		t.folded++
	}
}

type fileSide struct {
	path string
	side model.Side
}

// markedByGit reads the coloured diff beside the parsed one.
func markedByGit(repo *gitrepo.Repo, commit string, change model.Change) map[fileSide]map[int]bool {
	coloured := repo.Output("-c", "color.diff.oldMoved=magenta", "-c", "color.diff.newMoved=cyan", "-c", "color.diff.frag=blue",
		"diff", "--color=always", "--color-moved=blocks", "--color-moved-ws=allow-indentation-change", commit+"~", commit)
	isChanged := regexp.MustCompile("^\x1b\\[(3[1256]|7;31)m").MatchString
	rows := slices.DeleteFunc(diff.SplitLines(coloured), func(row string) bool { return !isChanged(row) })
	marked := map[fileSide]map[int]bool{}
	eachChanged(change, func(file model.File, line model.Line, side model.Side) {
		key := fileSide{file.Path, side}
		if marked[key] == nil {
			marked[key] = map[int]bool{}
		}
		if strings.HasPrefix(rows[0], oldMoved) || strings.HasPrefix(rows[0], newMoved) {
			marked[key][line.Number(side)] = true
		}
		rows = rows[1:]
	})
	return marked
}

// inWholeDeclarations gives the lines of declarations whose every line with text is marked.
func inWholeDeclarations(name string, lines []string, marked map[int]bool) map[int]bool {
	in := map[int]bool{}
	for _, symbol := range outline.Parse(name, lines) {
		isWhole := true
		for number := symbol.Start; number <= symbol.End; number++ {
			isWhole = isWhole && (marked[number] || strings.TrimSpace(lines[number-1]) == "")
		}
		for number := symbol.Start; isWhole && number <= symbol.End; number++ {
			in[number] = true
		}
	}
	return in
}

// TestPlantedEditsElsewhere takes GRIPPY_SOURCES, as in "../ripgrep@.rs ../gson@.java".
func TestPlantedEditsElsewhere(t *testing.T) {
	for item := range strings.FieldsSeq(os.Getenv("GRIPPY_SOURCES")) {
		dir, ending, _ := strings.Cut(item, "@")
		files := tree{}
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(path, ending) {
				return err
			}
			content, err := os.ReadFile(path)
			files[entry.Name()] = string(content)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Run(ending, func(t *testing.T) { plantEdits(t, movesIn(files)) })
	}
}
