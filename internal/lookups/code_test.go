package lookups

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// folderRules ignore private/ and skip generated/.
type folderRules struct{}

func (folderRules) Ignores(path string) bool   { return strings.HasPrefix(path, "private/") }
func (folderRules) SkipsPath(path string) bool { return strings.HasPrefix(path, "generated/") }

func (r folderRules) Skip(f model.File) (model.Skip, bool) {
	return model.Skip{}, r.Ignores(f.Path) || r.SkipsPath(f.Path)
}

// codeAdding is a change that adds the same function at each path.
func codeAdding(paths ...string) *Code {
	text := []byte("def charge():\n    pass\n")
	snapshot := lifecycle.Snapshot{Content: func(string, model.Side) ([]byte, bool) { return text, true }}
	for _, path := range paths {
		f := model.File{Path: path, Status: model.Added, Hunks: diff.Hunks(nil, text, diff.Context)}
		snapshot.Change.Files = append(snapshot.Change.Files, f)
	}
	return New(Change{Snapshot: snapshot, Rules: folderRules{}})
}

func TestAnIgnoredFileCannotBeReadAndASkippedOneOnlyByName(t *testing.T) {
	code := codeAdding("pay.py", "generated/pay.py", "private/pay.py")
	for path, readable := range map[string]bool{"pay.py": true, "generated/pay.py": true, "private/pay.py": false} {
		_, hasHunks := code.Changed(path)
		_, hasContent := code.Content(path, model.Right)
		opens := code.Open(t.Context(), path) != nil
		if hasHunks != readable || hasContent != readable || opens != readable {
			t.Errorf("%s: hunks %v, content %v, opens %v; want %v", path, hasHunks, hasContent, opens, readable)
		}
	}
	found, _ := code.Search(t.Context(), codenav.Text{Text: "charge"}, nil)
	var paths []string
	for _, match := range found.Lines {
		paths = append(paths, match.Path)
	}
	if !slices.Equal(slices.Compact(paths), []string{"pay.py"}) || !found.Partial {
		t.Errorf("the search gave %+v", found)
	}
}

// Caches hold this form, so a change to it has every chunk read again.
func TestALookupIsStoredAsADigestOfItsTextWithoutNumbers(t *testing.T) {
	lookup := codeAdding("pay.py").LookUp(t.Context(), DefinitionTool, Arguments{Name: "charge"})
	digest := sha256.Sum256([]byte("\"pay.py\":\n| def charge():\n|     pass\n\x00"))
	want := fmt.Sprintf(`{"tool":"definition","arguments":{"name":"charge"},"digest":"%x"}`, digest)
	if got, err := json.Marshal(lookup); err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
