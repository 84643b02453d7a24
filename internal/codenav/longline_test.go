package codenav

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestALineLongerThanAFileMayBeIsLeftOut(t *testing.T) {
	bundle := []byte("first()\n" + strings.Repeat("x", maxFileBytes) + "\nlast()\n")
	code := New(lifecycle.Snapshot{
		Change:  model.Change{Files: []model.File{{Path: "a.js", Status: model.Added, Hunks: diff.Hunks(nil, bundle, 3)}}},
		Content: func(string, model.Side) ([]byte, bool) { return bundle, true },
	}, nil, Filter{})
	if text, whole := code.text(t.Context(), "a.js"); text != "first()\n\nlast()\n" || whole {
		t.Errorf("got %.30q, whole: %v", text, whole)
	}
}
