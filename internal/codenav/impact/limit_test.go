package impact

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestNoFileIsOutlinedOnceThereAreNamesEnough(t *testing.T) {
	var code strings.Builder
	for i := range mostNames + 1 {
		fmt.Fprintf(&code, "v%d = 1\n", i)
	}
	text := []byte(code.String())
	var change model.Change
	for _, path := range []string{"a.py", "b.py"} {
		change.Files = append(change.Files, model.File{Path: path, Status: model.Deleted, Hunks: diff.Hunks(text, nil, 3)})
	}
	content := func(path string, _ model.Side) ([]byte, bool) {
		if path != "a.py" {
			t.Errorf("%s is read", path)
		}
		return text, true
	}
	codebase := codenav.New(lifecycle.Snapshot{Change: change, Content: content}, nil, codenav.Filter{})
	if got := alteredSymbols(t.Context(), codebase, change, func(codenav.ChangedSymbol) bool { return false }); len(got) != mostNames {
		t.Errorf("got %d names", len(got))
	}
}
