package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAnchorAtPlacesLinesOrSaysWhyNot(t *testing.T) {
	whole := snapshot(
		tree{"pay.go": payFile + audit, "old.go": header, "gone.go": "x\n"},
		tree{"pay.go": swap(payFile+audit, "package pay", "package payments", "publish(", "emit("), "new.go": header},
		"old.go", "new.go")
	patch := whole
	patch.Content = nil
	for name, tc := range map[string]struct {
		in          lifecycle.Snapshot
		path        string
		side        model.Side
		start, line int
		want        string
	}{
		"a changed line":           {whole, "pay.go", model.Right, 0, 1, "inline"},
		"a line between hunks":     {whole, "pay.go", model.Right, 0, 12, "off-diff"},
		"a range across hunks":     {whole, "pay.go", model.Right, 1, 28, "off-diff"},
		"a whole file":             {whole, "gone.go", model.Right, 0, 0, "file"},
		"a deleted line":           {whole, "gone.go", model.Left, 0, 1, "inline"},
		"a line of a patch":        {patch, "pay.go", model.Right, 27, 28, "inline"},
		"outside a patch's hunks":  {patch, "pay.go", model.Right, 0, 12, "outside the hunks"},
		"across a patch's hunks":   {patch, "pay.go", model.Right, 1, 28, "outside the hunks"},
		"past the end":             {whole, "pay.go", model.Right, 0, 30, "it ends at line 29"},
		"a negative line":          {whole, "pay.go", model.Right, 0, -1, "count from 1"},
		"a backward range":         {whole, "pay.go", model.Right, 5, 2, "after its last line"},
		"a range with no end":      {whole, "pay.go", model.Right, 5, 0, "needs a last line"},
		"the side that is deleted": {whole, "gone.go", model.Right, 0, 1, "was deleted"},
		"a file's old name":        {whole, "old.go", model.Right, 0, 1, `use its new name, "new.go"`},
		"an unchanged file":        {whole, "other.go", model.Right, 0, 1, "not among the changed files"},
		"no such side":             {whole, "pay.go", "UP", 0, 1, "neither LEFT nor RIGHT"},
	} {
		t.Run(name, func(t *testing.T) {
			_, placement, err := lifecycle.AnchorAt(tc.in, tc.path, tc.side, tc.start, tc.line)
			if string(placement) != tc.want && (err == nil || !strings.Contains(err.Error(), tc.want)) {
				t.Errorf("got %q, %v; want %q", placement, err, tc.want)
			}
		})
	}
}

func TestAnAnchorerReadsTheFileAndSideThatItIsAskedFor(t *testing.T) {
	anchorAt := lifecycle.Anchorer(snapshot(tree{"a": "old a\n", "b": "old b\n"}, tree{"a": "new a\n", "b": "new b\n"}))
	for _, tc := range []struct {
		path string
		side model.Side
		want string
	}{{"a", model.Right, "new a"}, {"b", model.Right, "new b"}, {"b", model.Left, "old b"}} {
		if anchor, _, err := anchorAt(tc.path, tc.side, 0, 1); err != nil || anchor.Text[0] != tc.want {
			t.Errorf("got %q, %v; want %q", anchor.Text, err, tc.want)
		}
	}
}

func TestAnAnchorKeepsTheFirstLineOfItsFunction(t *testing.T) {
	const source = "top()\nfunc A(\n\tx int,\n) {\n\n\tone()\n// note\n}\nfunc B() {\n\ttwo()\n}\n"
	for line, want := range map[int]string{1: "", 4: "func A(", 5: "func A(", 6: "func A(", 7: "func A(", 8: "func A(", 10: "func B() {"} {
		if got := remark(t, snapshot(nil, tree{"a.go": source}), "a.go", model.Right, 0, line).Anchor.Heading; got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
}

// Stored anchors hold these digests. Another value would make every finding in
// a user's store unverified.
func TestTheDigestOfAFunctionIsStable(t *testing.T) {
	if got := remark(t, snapshot(nil, tree{"pay.go": payFile}), "pay.go", model.Right, 0, 8).Anchor.Scope; got != "3a1y5kuf3dq7t" {
		t.Errorf("got %s", got)
	}
}

func TestAnAnchorDoesNotCopyAMinifiedNeighbour(t *testing.T) {
	source := "one\n" + strings.Repeat("x;", 10_000) + "\ntwo\nthree\n"
	if got := remark(t, snapshot(nil, tree{"a.js": source}), "a.js", model.Right, 0, 4).Anchor.Before; len(got) != 1 {
		t.Errorf("it kept %d lines above, want only the short one", len(got))
	}
}
