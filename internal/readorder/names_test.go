package readorder

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestOnlyTheFirstNamesOfAHugeChangeAreKept(t *testing.T) {
	var hunk model.Hunk
	for i := range maxDefinitions + 10 {
		hunk.Lines = append(hunk.Lines, model.Line{Text: fmt.Sprint("v", i, " = 1"), New: i + 1})
	}
	if names := definedIn([]model.File{{Path: "a.py", Hunks: []model.Hunk{hunk}}}); len(names) != maxDefinitions || names["v0"] != "a.py" {
		t.Errorf("%d names are kept", len(names))
	}
}
