package codenav_test

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
)

func TestANameInNearlyEveryFileIsPartialAndCostsTheOthersNothing(t *testing.T) {
	tree := source.MemoryTree{"a.py": []byte("rare()\n"), "z.py": []byte("def rare():\n    log()\n")}
	for i := range 6000 {
		tree[fmt.Sprintf("m%d.py", i)] = []byte("# log\n")
	}
	code := codenav.New(lifecycle.Snapshot{}, tree, codenav.Filter{})
	found, err := code.LookupAll(t.Context(), []codenav.Query{{Name: "log"}, {Name: "rare"}})
	if common := found[0]; err != nil || !common.Partial || len(common.Uses) != 0 {
		t.Errorf("the common name: %+v, %v", common, err)
	}
	if rare := found[1]; rare.Partial || len(rare.Definitions) != 1 || len(rare.Uses) != 1 {
		t.Errorf("the rare name: %+v", rare)
	}
}
