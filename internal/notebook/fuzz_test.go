package notebook_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/notebook"
	"github.com/gh-grippy/gh-grippy/model"
)

// A comment on what is shown must land on a line of the JSON.
func FuzzSource(f *testing.F) {
	f.Add(saved, strings.Replace(saved, "plot(rows)", `plot(\nrows)`, 1))
	f.Add(`{"cells": [{"source": "a\nb"}]}`, `{"cells": [{"source": ["a", "\nc"], "cell_type": "raw\n"}]}`)
	f.Fuzz(func(t *testing.T, before, after string) {
		file := model.File{Path: "a.ipynb", Status: model.Modified, Hunks: diff.Hunks([]byte(before), []byte(after), 3)}
		shown, err := notebook.Source(file, []byte(before), []byte(after))
		if err != nil {
			return
		}
		for _, hunk := range shown.Hunks {
			for _, line := range hunk.Lines {
				outside := line.Old > strings.Count(before, "\n")+1 || line.New > strings.Count(after, "\n")+1
				if outside || strings.Contains(line.Text, "\n") {
					t.Errorf("it shows %+v", line)
				}
			}
		}
	})
}
