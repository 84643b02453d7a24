//go:build unix

package folds_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
)

// functions is so many Go functions of ten lines.
func functions(prefix string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `// %[1]s%[2]d reads a record.
func %[1]s%[2]d(ctx context.Context, id string) (*Record, error) {
	record, err := store.Read(ctx, "%[1]s/%[2]d", id)
	if err != nil {
		return nil, err
	}
	record.Count += %[2]d // %[1]s
	return record, nil
}

`, prefix, i)
	}
	return text.String()
}

// largeTrees are changes of 100,000 lines in 100 files or more.
func largeTrees() map[string][2]tree {
	all := map[string][2]tree{}
	for _, name := range []string{"moved", "formatted", "renamed", "edited"} {
		all[name] = [2]tree{{}, {}}
	}
	for i := range 100 {
		file := fmt.Sprintf("f%d.go", i)
		prefix := fmt.Sprintf("read%dx", i)
		all["moved"][0][file] = stays + functions(prefix, 50)
		all["moved"][1][file] = stays
		all["moved"][0]["to/"+file] = stays
		all["moved"][1]["to/"+file] = stays + replace(functions(prefix, 50), "+= 7 ", "-= 7 ")
		all["formatted"][0][file] = functions(prefix, 84)
		all["formatted"][1][file] = replace(functions(prefix, 84), "\t", "  ")
		all["edited"][0][file] = functions(prefix, 125)
		all["edited"][1][file] = functions("write"+prefix, 125)
		all["renamed"][0][file] = "func fetch() {}\n" + sample.Lines("var v%d = fetch(ctx, id)", 499)
		all["renamed"][1][file] = replace(all["renamed"][0][file], "fetch", "obtain")
	}
	return all
}

// BenchmarkFind reports CPU time as a ratio to git diff --color-moved, and the most
// memory in use beyond the change's own.
func BenchmarkFind(b *testing.B) {
	all := largeTrees()
	for name, trees := range slowTrees() {
		all[name] = trees
	}
	for name, trees := range all {
		b.Run(name, func(b *testing.B) {
			repo := committed(b, trees)
			change := changeOf(trees[0], trees[1])
			code := codeOf(trees[0])
			code.BaseHas = baseHasNothing
			var ours, gits time.Duration
			for b.Loop() {
				ours += cpuTime(b, syscall.RUSAGE_SELF, func() { find(b, change, code) })
				gits += cpuTime(b, syscall.RUSAGE_CHILDREN, func() {
					repo.Output("diff", "--no-renames", "--color=always", "--color-moved", "HEAD~", "HEAD")
				})
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(gits), "×git")
			b.ReportMetric(peakMiB(func() { find(b, change, code) }), "peak-MiB")
		})
	}
}

// cpuTime is what work costs this process, or its children.
func cpuTime(b *testing.B, who int, work func()) time.Duration {
	spent := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start := spent()
	work()
	return spent() - start
}

func baseHasNothing(context.Context, string) (bool, error) { return false, nil }

func committed(t testing.TB, trees [2]tree) *gitrepo.Repo {
	repo := gitrepo.New(t)
	for path, text := range trees[0] {
		repo.Write(path, text)
	}
	repo.Commit("before")
	for path := range trees[0] {
		repo.Remove(path)
	}
	for path, text := range trees[1] {
		repo.Write(path, text)
	}
	repo.Commit("after")
	return repo
}

// peakMiB collects garbage over and over while work runs, and gives the most that was live.
func peakMiB(work func()) float64 {
	live := func() int64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	start := live()
	peak := start
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case <-done:
			return float64(peak-start) / (1 << 20)
		default:
			peak = max(peak, live())
		}
	}
}
