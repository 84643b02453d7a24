package eval

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

//go:embed cases/*.yml
var caseFiles embed.FS

// A writtenCase has both sides of its files in one text. Each line starts with
// a mark: "|" unchanged, "-" removed, "+" added, "!" added and faulty. A run of
// faulty lines is one label.
type writtenCase struct {
	Name  string            `yaml:"name" required:"true"`
	Title string            `yaml:"title" required:"true"`
	Bug   string            `yaml:"bug"`
	Words []string          `yaml:"words"`
	Fix   []replacement     `yaml:"fix"`
	Files map[string]string `yaml:"files" required:"true"`
}

// A replacement is a part of a fix. In names a file other than the label's.
type replacement struct {
	In  string `yaml:"in"`
	Old string `yaml:"old" required:"true"`
	New string `yaml:"new" required:"true"`
}

// BuiltIn returns the cases that ship with the program. They are model-labelled.
func BuiltIn() ([]Case, error) {
	entries, err := caseFiles.ReadDir("cases")
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, entry := range entries {
		text, err := caseFiles.ReadFile("cases/" + entry.Name())
		if err != nil {
			return nil, err
		}
		var written struct {
			Cases []writtenCase `yaml:"cases"`
		}
		if err := config.DecodeYAML(entry.Name(), bytes.NewReader(text), &written); err != nil {
			return nil, err
		}
		for _, w := range written.Cases {
			c := w.build()
			if err := w.addFix(&c); err != nil {
				return nil, fmt.Errorf("%s: %w", w.Name, err)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func (w writtenCase) build() Case {
	c := Case{Name: w.Name}
	sides := map[model.Side]source.MemoryTree{model.Left: {}, model.Right: {}}
	var change model.Change
	for _, path := range slices.Sorted(maps.Keys(w.Files)) {
		before, after, labels := w.splitSides(path)
		sides[model.Left][path] = before
		sides[model.Right][path] = after
		c.Labels = append(c.Labels, labels...)
		if hunks := diff.Hunks(before, after, diff.Context); len(hunks) > 0 {
			f := model.File{Path: path, Status: model.Modified, Hunks: hunks}
			f.Additions, f.Deletions = diff.Count(hunks)
			change.Files = append(change.Files, f)
		}
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, ok := sides[side][path]
		return text, ok
	}
	c.Subject = review.Subject{
		Snapshot: lifecycle.Snapshot{Key: change.Key(), Change: change, Content: content},
		Tree:     sides[model.Right], Title: w.Title,
	}
	return c
}

func (w writtenCase) addFix(c *Case) error {
	if len(c.Labels) == 0 {
		return nil
	}
	files := source.MemoryTree{}
	for _, r := range w.Fix {
		path := cmp.Or(r.In, c.Labels[0].Path)
		if files[path] == nil {
			files[path], _ = c.Subject.Snapshot.Content(path, model.Right)
		}
		if count := bytes.Count(files[path], []byte(r.Old)); count != 1 {
			return fmt.Errorf("%s has %q %d times", path, r.Old, count)
		}
		files[path] = bytes.Replace(files[path], []byte(r.Old), []byte(r.New), 1)
	}
	return c.AddFix(context.Background(), c.Labels[0], files)
}

func (w writtenCase) splitSides(path string) (before, after []byte, labels []Label) {
	number := 0
	for line := range strings.Lines(w.Files[path]) {
		mark := line[0]
		text := strings.TrimPrefix(line[1:], " ")
		if mark == '|' || mark == '-' {
			before = append(before, text...)
		}
		if mark != '-' {
			after = append(after, text...)
			number++
		}
		switch {
		case mark != '!':
		case len(labels) > 0 && labels[len(labels)-1].Line == number-1:
			labels[len(labels)-1].Line = number
		default:
			labels = append(labels, Label{Path: path, StartLine: number, Line: number, Words: w.Words})
		}
	}
	return before, after, labels
}
