package codenav

import (
	"context"
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
)

// A meteredTree counts the files that are read from it.
type meteredTree struct {
	source.MemoryTree
	reads int
}

func (t *meteredTree) Read(ctx context.Context, path string) ([]byte, error) {
	t.reads++
	return t.MemoryTree.Read(ctx, path)
}

func TestACommonWordDoesNotCrowdOutARareOne(t *testing.T) {
	tree := &meteredTree{MemoryTree: source.MemoryTree{"z.py": []byte("# settle\r\nsettle(total)\r\n")}}
	for i := range 2 * maxReadFiles {
		tree.MemoryTree[fmt.Sprintf("f%d.py", i)] = []byte("total = 1\n")
	}
	words := New(lifecycle.Snapshot{}, tree, Filter{}).Concordance()
	words.Add(t.Context(), []string{"total", "settle"}, nil)

	if rare := words.Of("settle"); len(rare.Places) != 1 || rare.Places[0] != (Place{"z.py", 2, 1}) {
		t.Errorf("settle is at %+v", rare)
	}
	if !words.Of("total").Common || tree.reads != crowdedSearch+1 {
		t.Errorf("total is common: %v, after %d reads", words.Of("total").Common, tree.reads)
	}
}
