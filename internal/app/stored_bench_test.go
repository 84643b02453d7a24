package app_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/app/trends"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

// BenchmarkStoredReviews works beside the usual number of finished reviews, and
// ten times that. The inbox searches them for unsent work, and stats reads them.
func BenchmarkStoredReviews(b *testing.B) {
	repo := gitrepo.New(b).Write("README", "A shop\n")
	repo.Commit("Start")
	repo.Write("cart.js", cartCode)
	quarter := trends.Options{Now: time.Now(), Weeks: 12, Pushes: 5, Top: 10}
	for _, reviews := range []int{500, 5000} {
		ctx := b.Context()
		a := app.New(ctx, app.Options{Settings: config.Defaults(), Dir: repo.Dir, DataDir: b.TempDir()})
		b.Cleanup(a.Close)
		for number := 1; number <= reviews; number++ {
			storeFinishedReview(b, a, number)
		}
		measure := func(name string, work func() error) {
			b.Run(fmt.Sprint(name, " beside ", reviews), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := work(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		measure("sync", func() error {
			s, err := a.Open(ctx, app.Request{}, app.Synced)
			if err == nil {
				s.Close()
			}
			return err
		})
		measure("inbox", func() error { _, err := inbox.Stored(ctx, a); return err })
		measure("stats", func() error { _, err := a.Stats(ctx, "", quarter); return err })
	}
}

func storeFinishedReview(b *testing.B, a *app.App, number int) {
	ref := model.PullRequestRef{Repository: model.Repository{Host: "github.com", Owner: "acme", Name: "shop"}, Number: number}
	db, err := a.Store()
	if err != nil {
		b.Fatal(err)
	}
	view, err := db.OpenView(b.Context(), app.PullRequest, app.PullRequestTarget(ref).Alias)
	if err != nil {
		b.Fatal(err)
	}
	pullRequestDocument := store.Document[model.PullRequest]{Scope: store.PerRecord, Name: "pull_request"}
	err = db.Update(b.Context(), view, func(tx *store.Tx) error {
		err := pullRequestDocument.Put(tx, model.PullRequest{ID: fmt.Sprint(number), Ref: ref})
		for line := 1; line <= 5; line++ {
			f := model.Finding{Source: model.FromModel, Severity: model.Medium, Decision: model.Accepted, Posting: &model.Posting{Round: 1}}
			f.Title, f.Anchor = "It can fail", model.Anchor{Path: "cart.js", Side: model.Right, StartLine: line, Line: line}
			err = errors.Join(err, tx.SaveFinding(&f))
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
}
