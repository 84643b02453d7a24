package scenario

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// The doctor's greeting holds no code.
var mayChat = []string{"internal/lookups/code.go", "internal/doctor/doctor.go"}

func TestCodeReachesAModelOnlyThroughLookups(t *testing.T) {
	tree := os.DirFS(root)
	for _, folder := range []string{"internal", "tui"} {
		err := fs.WalkDir(tree, folder, func(name string, _ fs.DirEntry, err error) error {
			isTest := strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/test")
			isProduct := strings.HasSuffix(name, ".go") && !isTest
			if err != nil || !isProduct || slices.Contains(mayChat, name) {
				return err
			}
			text, err := fs.ReadFile(tree, name)
			if strings.Count(string(text), ".Chat(") > strings.Count(string(text), "lookups.Chat(") {
				t.Errorf("%s calls a model past the masking; use lookups.Chat", name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
