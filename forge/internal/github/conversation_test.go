package github

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestAThreadFarDownANewFileKeepsOnlyTheEndOfItsHunk(t *testing.T) {
	const header = "@@ -1 +1,5002 @@"
	got := hunkEnd(header+strings.Repeat("\n+above", 5000)+"\n+first\n-old\n+last", model.Right, 2)
	if want := header + strings.Repeat("\n+above", 20) + "\n+first\n-old\n+last"; got != want {
		t.Errorf("kept %q", got)
	}
}
