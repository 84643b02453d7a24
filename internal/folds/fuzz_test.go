package folds_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

func FuzzFind(f *testing.F) {
	extensions := strings.Fields(".go .py .ts .rs .java .c .cs .kt .swift .rb .php .css .json .md .txt")
	const code = "func total(prices) {\n\tsum = `a${b}` + 'c' /* d */\n\treturn f\"{sum}\" <<END\n}\n# \\\nEND\n"
	for i := range extensions {
		f.Add(uint8(i), code, "", code)
		f.Add(uint8(i), code, strings.ReplaceAll(code, "sum", "all"), "r#\"")
		f.Add(uint8(i), code, strings.ReplaceAll(code, " + ", "+\n"), "")
	}
	f.Fuzz(func(t *testing.T, language uint8, was, now, added string) {
		extension := extensions[int(language)%len(extensions)]
		before := tree{"a" + extension: was}
		after := tree{"a" + extension: now, "b" + extension: added}
		change := changeOf(before, after)
		changed := 0
		eachChanged(change, func(model.File, model.Line, model.Side) { changed++ })
		found := find(t, change, codeOf(before))
		if left := found.ToRead(); left < 0 || left > changed {
			t.Errorf("%d of %d lines are left to read", left, changed)
		}
		for path, file := range found {
			for _, fold := range file.Folds {
				here, there := before, after
				if fold.Side == model.Right {
					here, there = after, before
				}
				lines := here.at(folds.Place{Path: path, Start: fold.Start, End: fold.End})
				if fold.Kind == folds.Moved && strings.Join(lines, "") != strings.Join(there.at(fold.Other), "") {
					t.Errorf("%s has %+v, whose ends differ", path, fold)
				}
			}
		}
	})
}
