package folds_test

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestAHugeChangeIsNotFolded(t *testing.T) {
	before := tree{"a.go": "var sum = a+b\n"}
	change := changeOf(before, tree{"a.go": "var sum = a + b\n"})
	if left := find(t, change, codeOf(before)).ToRead(); left != 0 {
		t.Fatalf("of the small change, %d lines are left to read", left)
	}
	lines := slices.Repeat([]model.Line{{Text: "x", New: 1}}, 999_999)
	change.Files = append(change.Files, model.File{Path: "data", Status: model.Added, Hunks: []model.Hunk{{NewStart: 1, NewLines: len(lines), Lines: lines}}})
	if left := find(t, change, codeOf(before)).ToRead(); left != 1_000_001 {
		t.Errorf("%d lines are left to read, want all", left)
	}
}
