package lifecycle_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// BenchmarkMove moves 1,000 findings on a change of 100,000 lines across a push
// that touches all of its files, and runs git diff between the same two heads.
func BenchmarkMove(b *testing.B) {
	for name, everyNth := range map[string]int{"a tenth rewritten": 10, "half rewritten": 2} {
		b.Run(name, func(b *testing.B) {
			before, after := largePush(everyNth)
			repo := gitrepo.New(b)
			var heads []string
			for _, files := range []tree{before, after} {
				for path, content := range files {
					repo.Write(path, content)
				}
				heads = append(heads, repo.Commit("Push"))
			}
			then, now := snapshot(nil, before), snapshot(nil, after)
			var findings []model.Finding
			for i := range 1000 {
				findings = append(findings, remark(b, then, then.Change.Files[i%len(before)].Path, model.Right, 0, 1+i*7%500))
			}

			var ours, git time.Duration
			for b.Loop() {
				start := time.Now()
				tracker := tracker(now, then)
				for _, f := range findings {
					lifecycle.Classify(tracker.Follow(f), 2)
				}
				ours += time.Since(start)

				cmd := repo.Command("diff", heads[0], heads[1])
				cmd.Stdout, start = io.Discard, time.Now()
				if err := cmd.Run(); err != nil {
					b.Fatal(err)
				}
				git += time.Since(start)
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(git.Nanoseconds())/float64(b.N), "git-ns/op")
			b.ReportMetric(float64(ours)/float64(git), "×git")
		})
	}
}

// largePush writes 200 Go files of 500 lines. The push edits or deletes every
// nth statement, and moves one function of each file to its end.
func largePush(everyNth int) (before, after tree) {
	p := &program{random: rand.New(rand.NewPCG(1, 0)), files: []string{""}}
	before, after = tree{}, tree{}
	for file := range 200 {
		var old, edited []string
		for lines := 0; lines < 500; {
			p.functions = nil
			p.addFunction()
			var was, is strings.Builder
			for i, s := range p.functions[0].lines {
				indent := ""
				lines++
				if i > 0 && i < len(p.functions[0].lines)-1 {
					indent = "\t"
				}
				was.WriteString(indent + s.text + "\n")
				if strings.Contains(s.text, ":=") && p.random.IntN(everyNth) == 0 {
					s.text = pick(p.random, "", strings.Replace(s.text, "ctx", p.name(), 1), p.name()+"()")
				}
				is.WriteString(indent + s.text + "\n")
			}
			old, edited = append(old, was.String()), append(edited, is.String())
		}
		path := fmt.Sprintf("shop/file%d.go", file)
		before[path] = "package shop\n" + strings.Join(old, "")
		after[path] = "package shop\n" + strings.Join(slices.Concat(edited[1:], edited[:1]), "")
	}
	return before, after
}
