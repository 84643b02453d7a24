//go:build measure

package codenav_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
)

// TestScale times lookups beside git grep, in the repository that
// bench/make_tree.py made at GRIPPY_TREE. Each figure is the median of three.
func TestScale(t *testing.T) {
	dir := os.Getenv("GRIPPY_TREE")
	if dir == "" {
		t.Skip("set GRIPPY_TREE, as docs/measurements.md says")
	}
	from := codenav.Place{Path: "app/main.go"}
	for _, query := range []codenav.Query{{Name: "Settle", From: from}, {Name: "Settle"}} {
		times := map[string][]time.Duration{}
		for range 3 {
			for what, took := range timeLookup(t, dir, query) {
				times[what] = append(times[what], took)
			}
		}
		report := fmt.Sprintf("%s from %q:", query.Name, query.From.Path)
		for _, what := range []string{"grep checkout", "grep commit", "first", "all", "again", "cancel"} {
			slices.Sort(times[what])
			report += fmt.Sprintf(" %s %v,", what, times[what][1].Round(time.Millisecond))
		}
		t.Log(report)
	}
}

func timeLookup(t *testing.T, dir string, query codenav.Query) map[string]time.Duration {
	took := map[string]time.Duration{}
	for what, revision := range map[string]string{"grep checkout": "--", "grep commit": "HEAD"} {
		start := time.Now()
		if err := exec.CommandContext(t.Context(), "git", "-C", dir, "grep", "-w", query.Name, revision).Run(); err != nil {
			t.Fatal(err)
		}
		took[what] = time.Since(start)
	}

	code := openClone(t, dir)
	start := time.Now()
	found, err := code.Lookup(t.Context(), query, func(codenav.Result) {
		if took["first"] == 0 {
			took["first"] = time.Since(start)
		}
	})
	took["all"] = time.Since(start)
	if err != nil || len(found.Definitions) == 0 || took["first"] == 0 {
		t.Fatalf("%d definitions, %v", len(found.Definitions), err)
	}
	start = time.Now()
	_, _ = code.Lookup(t.Context(), query, nil)
	took["again"] = time.Since(start)

	const patience = 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	start = time.Now()
	_, _ = code.Lookup(ctx, codenav.Query{Name: "Unheard"}, nil)
	took["cancel"] = time.Since(start) - patience
	return took
}
