package pane

import (
	"strings"
	"testing"
	"unicode"
)

func FuzzScreen(f *testing.F) {
	f.Add("Allow once\nEnter to confirm")
	f.Fuzz(func(t *testing.T, shown string) {
		asked := screen{text: shown + "\nGo on? (y/n)"}
		if asked.question(false) == "" {
			t.Errorf("the question after %q is missed", shown)
		}
		if row := (screen{text: shown}).dialog(shown); strings.ContainsFunc(row, unicode.IsLetter) {
			t.Errorf("what was pasted is taken for the dialog %q", row)
		}
	})
}
