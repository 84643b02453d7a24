package git

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/model"
)

// BenchmarkBranch times a branch's first file and its last, each as a ratio to
// the whole of git diff in the same run.
func BenchmarkBranch(b *testing.B) {
	for _, files := range []int{10, 1000} {
		repo := gitrepo.New(b)
		write := func(edit *strings.Replacer) {
			for i := range files {
				repo.Write(fmt.Sprintf("pkg%d/file%d.go", i/50, i), edit.Replace(sample.Lines(fmt.Sprint("call", i)+" %d", 500)))
			}
			repo.Commit("Write")
		}
		write(strings.NewReplacer())
		repo.Branch("feature")
		write(strings.NewReplacer("0\n", "0 edited\n"))

		b.Run(fmt.Sprintf("%d lines", files*100), func(b *testing.B) {
			var first, last, peer time.Duration
			for b.Loop() {
				start := time.Now()
				repo.Output("diff", "main...feature")
				peer += time.Since(start)
				toFirst, toLast := timeBranch(b, repo.Dir)
				first, last = first+toFirst, last+toLast
			}
			b.ReportMetric(float64(first)/float64(peer), "first/git-diff")
			b.ReportMetric(float64(last)/float64(peer), "last/git-diff")
		})
	}
}

func timeBranch(b *testing.B, dir string) (first, last time.Duration) {
	start := time.Now()
	r, err := Open(b.Context(), dir)
	check(b, err)
	defer r.Close()
	c, err := r.Worktree(b.Context(), "")
	check(b, err)
	defer c.Close()
	check(b, c.Stream(b.Context(), func(model.File) error {
		last = time.Since(start)
		first = cmp.Or(first, last)
		return nil
	}))
	return first, last
}
