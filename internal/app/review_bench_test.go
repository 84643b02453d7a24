package app_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
)

// BenchmarkFirstReview has an instant model make five findings in each file of
// 100 lines, at the usual size and at ten times that.
func BenchmarkFirstReview(b *testing.B) {
	everyTwentieth := regexp.MustCompile(`(\d+) \+ (step\d+\(\d*[02468]0\))`)
	m := fakemodel.Start(b)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		if !r.Wants("findings") {
			return fakemodel.JSON(map[string]string{"explanation": "It can fail.", "claim_is": "likely"})
		}
		var found []map[string]string
		for _, line := range everyTwentieth.FindAllStringSubmatch(r.Prompt(), -1) {
			found = append(found, map[string]string{"line": line[1], "quote": line[2], "title": line[2] + " may fail"})
		}
		return fakemodel.JSON(map[string]any{"findings": found})
	})
	settings := config.Defaults()
	settings.Endpoint = m.URL

	for _, files := range []int{10, 100} {
		b.Run(fmt.Sprint(files*100, " lines"), func(b *testing.B) {
			repo := gitrepo.New(b).Write("README", "A shop\n")
			repo.Commit("Start")
			for i := range files {
				repo.Write(fmt.Sprintf("f%d.py", i), sample.Lines(fmt.Sprintf("step%d(%%d)", i), 100))
			}
			b.ReportAllocs()
			for b.Loop() {
				a := app.New(b.Context(), app.Options{Settings: settings, Dir: repo.Dir, DataDir: b.TempDir()})
				if found := countReviewed(b, a); found != 5*files {
					b.Fatalf("%d findings in %d files", found, files)
				}
				a.Close()
			}
		})
	}
}

func countReviewed(b *testing.B, a *app.App) int {
	s, err := a.Open(b.Context(), app.Request{}, app.Synced)
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	if _, err := analysis.Review(b.Context(), s, analysis.ReviewOptions{}); err != nil {
		b.Fatal(err)
	}
	state, err := s.Record.State(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	return len(state.Findings)
}
