//go:build measure

package codenav_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/lifecycle"
)

// A call is a line of what bench/definitions.py prints.
type call struct {
	codenav.Place
	Name        string
	Definitions []string
}

// TestAccuracy scores lookups against a language server. GRIPPY_CLONES is a
// pattern for clones, each of which has the server's answers in CLONE.jsonl.
func TestAccuracy(t *testing.T) {
	answers, _ := filepath.Glob(os.Getenv("GRIPPY_CLONES") + ".jsonl")
	if answers == nil {
		t.Fatal("set GRIPPY_CLONES, as docs/measurements.md says")
	}
	for _, name := range answers {
		t.Run(filepath.Base(name), func(t *testing.T) {
			calls := readCalls(t, name)
			first, firstThree := score(t, openClone(t, strings.TrimSuffix(name, ".jsonl")), calls)
			percent := func(n int) float64 { return 100 * float64(n) / float64(len(calls)) }
			t.Logf("%d calls: first %.1f%%, among three %.1f%%", len(calls), percent(first), percent(firstThree))
			if len(calls) == 0 || percent(first) < 95 || percent(firstThree) < 98 {
				t.Error("below 95% and 98%")
			}
		})
	}
}

func score(t *testing.T, code *codenav.Codebase, calls []call) (first, firstThree int) {
	for _, c := range calls {
		found := code.Definitions(t.Context(), codenav.Query{Name: c.Name, From: c.Place})
		at := slices.IndexFunc(found, func(d codenav.Definition) bool {
			return slices.Contains(c.Definitions, fmt.Sprintf("%s:%d", d.Path, d.Line))
		})
		if at >= 0 && at < 3 {
			firstThree++
		}
		if at == 0 {
			first++
			continue
		}
		got := "nothing"
		if len(found) > 0 {
			got = fmt.Sprintf("%s:%d", found[0].Path, found[0].Line)
		}
		t.Logf("miss: %s at %s:%d is at %v, ranked %d after %s", c.Name, c.Path, c.Line, c.Definitions, at+1, got)
	}
	return first, firstThree
}

func readCalls(t *testing.T, name string) []call {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var calls []call
	for line := range strings.Lines(string(text)) {
		var c call
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		calls = append(calls, c)
	}
	return calls
}

func openClone(t *testing.T, dir string) *codenav.Codebase {
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	tree, err := repo.TreeAt(t.Context(), "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	return codenav.New(lifecycle.Snapshot{}, tree, codenav.Filter{})
}
