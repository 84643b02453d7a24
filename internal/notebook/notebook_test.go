package notebook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/notebook"
	"github.com/gh-grippy/gh-grippy/model"
)

const saved = `{
 "cells": [
  {
   "cell_type": "markdown",
   "metadata": {},
   "source": [
    "# Sales"
   ]
  },
  {
   "cell_type": "code",
   "execution_count": 1,
   "metadata": {"source": ["no code"]},
   "outputs": [
    {"data": {"image/png": "AAAA"}}
   ],
   "source": [
    "rows = read(\"caf\u00e9\")\n",
    "plot(rows)"
   ]
  }
 ],
 "nbformat": 4
}
`

func show(before, after string) (string, error) {
	file := model.File{Path: "a.ipynb", Status: model.Modified, Hunks: diff.Hunks([]byte(before), []byte(after), 3)}
	if before == "" {
		file.Status = model.Added
	}
	file, err := notebook.Source(file, []byte(before), []byte(after))
	var out strings.Builder
	for _, hunk := range file.Hunks {
		fmt.Fprintf(&out, "%s:", hunk.Section)
		for _, line := range hunk.Lines {
			fmt.Fprintf(&out, " [%d %d %s]", line.Old, line.New, line.Text)
			if line.New > 0 && !hunk.Holds(model.Right, line.New) {
				out.WriteString(" lies outside its hunk")
			}
		}
		out.WriteString("\n")
	}
	return out.String(), err
}

func TestCellsAreShownAtTheirJSONLines(t *testing.T) {
	const whole = "cell 1: [0 4 # %% [markdown]]\ncell 1: [0 7 # Sales]\ncell 2: [0 11 # %%]\n" +
		"cell 2: [0 18 rows = read(\"café\")] [0 19 plot(rows)]\n"
	rerun := strings.NewReplacer(`"AAAA"}}`, "\"BBBB\"}},\n{}", `count": 1`, `count": 2`).Replace(saved)
	for name, c := range map[string]struct{ before, after, want string }{
		"a new notebook":         {"", saved, whole},
		"saved with CRLF, a BOM": {"", "\ufeff" + strings.ReplaceAll(saved, "\n", "\r\n"), whole},
		"only outputs changed":   {saved, rerun, ""},
		"a line after the last": {saved, strings.Replace(rerun, `"plot(rows)"`, "\"plot(rows)\\n\",\n\"save()\"", 1),
			"cell 2: [11 11 # %%]\ncell 2: [18 19 rows = read(\"café\")] [19 20 plot(rows)] [0 21 save()]\n"},
		"a cell changes its type": {saved, strings.Replace(saved, `"code"`, `"raw"`, 1), "cell 2: [11 0 # %%] [0 11 # %% [raw]]\n"},
		"all on one line": {"", `{"cells":[{"cell_type":"code","source":"a\nb"},{"cell_type":"code","source":["c","d\n"]}]}`,
			"cell 1: [0 1 # %%] [0 1 a] [0 1 b] [0 1 # %%] [0 1 cd]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := show(c.before, c.after); err != nil || got != c.want {
				t.Errorf("shown:\n%swant:\n%serror: %v", got, c.want, err)
			}
		})
	}
}

func TestWhatIsNoNotebookIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"cut short":        saved[:200],
		"format 3":         `{"worksheets": []}`,
		"conflict marks":   strings.Replace(saved, " ],", "<<<<<<< HEAD\n ],", 1),
		"a second list":    strings.Replace(saved, `"nbformat"`, `"cells": [], "nbformat"`, 1),
		"text at its end":  saved + "{}",
		"a number as code": `{"cells": [{"source": 1}]}`,
	} {
		if _, err := show(saved, text); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
