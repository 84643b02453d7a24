package folds_test

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/model"
)

// A tree is files by path.
type tree map[string]string

func changeOf(before, after tree) model.Change {
	all := maps.Clone(before)
	maps.Copy(all, after)
	var change model.Change
	for _, path := range slices.Sorted(maps.Keys(all)) {
		file := model.File{Path: path, Status: model.Modified, Hunks: diff.Hunks([]byte(before[path]), []byte(after[path]), 3)}
		if before[path] == "" {
			file.Status = model.Added
		} else if after[path] == "" {
			file.Status = model.Deleted
		}
		if len(file.Hunks) > 0 {
			change.Files = append(change.Files, file)
		}
	}
	return change
}

func codeOf(base tree) folds.Code {
	return folds.Code{
		Content: func(_ context.Context, file model.File, _ model.Side) ([]byte, error) {
			return []byte(base[file.Path]), nil
		},
		BaseHas: func(_ context.Context, name string) (bool, error) {
			word := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
			return slices.ContainsFunc(slices.Collect(maps.Values(base)), word.MatchString), nil
		},
	}
}

func find(t testing.TB, change model.Change, code folds.Code) folds.Change {
	t.Helper()
	found, err := folds.Find(t.Context(), change, code)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func sideOf(line model.Line) model.Side {
	if line.Added() {
		return model.Right
	}
	return model.Left
}

func eachChanged(change model.Change, visit func(file model.File, line model.Line, side model.Side)) {
	for _, file := range change.Files {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if line.Added() || line.Deleted() {
					visit(file, line, sideOf(line))
				}
			}
		}
	}
}

// shown lists the changed lines that are neither folded nor blank, without their
// indentation. A reordered one has "~" before its sign.
func shown(change model.Change, found folds.Change) []string {
	var lines []string
	eachChanged(change, func(file model.File, line model.Line, side model.Side) {
		text := strings.TrimSpace(line.Text)
		if _, folded := found[file.Path].FoldAt(side, line.Number(side)); folded || text == "" {
			return
		}
		sign := map[model.Side]string{model.Left: "-", model.Right: "+"}[side]
		if _, reordered := found[file.Path].ReorderedAt(side, line.Number(side)); reordered {
			sign = "~" + sign
		}
		lines = append(lines, sign+text)
	})
	return lines
}

func wantShown(t *testing.T, before, after tree, want ...string) folds.Change {
	t.Helper()
	change := changeOf(before, after)
	found := find(t, change, codeOf(before))
	if got := shown(change, found); !slices.Equal(got, want) {
		t.Errorf("shown:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return found
}

func wantNoFolds(t *testing.T, before, after tree) {
	t.Helper()
	change := changeOf(before, after)
	if len(change.Files) == 0 {
		t.Fatal("nothing changed")
	}
	for path, file := range find(t, change, codeOf(before)) {
		if len(file.Folds) > 0 {
			t.Errorf("%s has folds: %+v", path, file.Folds)
		}
	}
}

func indented(text, by string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(by)
		}
		out.WriteString(line)
	}
	return out.String()
}

func replace(text, old, with string) string { return strings.ReplaceAll(text, old, with) }

// slowTrees are changes of 100,000 lines that match in too many ways.
func slowTrees() map[string][2]tree {
	same := strings.Repeat("\tcallTheSameFunction(again, andAgain)\n", 50_000)
	braces := strings.Repeat(strings.Repeat("a\n", 15)+strings.Repeat("}\n", 12_485), 4)
	return map[string][2]tree{
		"identical": {{"a.go": same}, {"b.go": same}},
		"braces":    {{"a.go": replace(braces, "a\n", "a\n}\n")}, {"b.go": sample.Lines("b%d", 10) + strings.Repeat("a\n"+strings.Repeat("}\n", 400)+"b\n", 125)}},
	}
}

func slowChanges() map[string]model.Change {
	changes := map[string]model.Change{}
	for name, trees := range slowTrees() {
		changes[name] = changeOf(trees[0], trees[1])
	}
	return changes
}
