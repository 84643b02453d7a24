package app

import (
	"context"
	"errors"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/app/trends"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// StatsRepository is the store's name for the repository that is named, else for
// the clone's. Outside a clone it is empty, which Stats takes as all of them.
func (a *App) StatsRepository(ctx context.Context, named string) (string, error) {
	if named != "" || os.Getenv("GH_REPO") != "" {
		repository, err := a.Hosts.Repository(ctx, named)
		return hosts.Key(repository), err
	}
	repo, err := a.Repo()
	if errors.Is(err, ErrNoRepository) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return a.localRepositoryKey(ctx, repo)
}

// Stats sums up the stored reviews of a repository. Each finding counts once, as
// its pull request has it if there is one.
func (a *App) Stats(ctx context.Context, repository string, o trends.Options) (trends.Report, error) {
	db, err := a.Store()
	if err != nil {
		return trends.Report{}, err
	}
	var entries []trends.Entry
	err = db.Read(ctx, store.View{}, func(tx *store.Tx) error {
		views, err := tx.ViewsIn(repository)
		if err != nil {
			return err
		}
		counted := map[string]bool{}
		for _, view := range views {
			findings, findingsErr := tx.In(view).Findings()
			pr, err := record.PullRequestIn(tx.In(view))
			if err := errors.Join(findingsErr, err); err != nil {
				return err
			}
			for _, f := range findings {
				if !counted[f.ID] {
					counted[f.ID] = true
					// Its words and code are most of its size, and no trend needs them.
					f.Wording = model.Wording{}
					f.Anchor = model.Anchor{Path: f.Anchor.Path}
					f.Verified = model.Anchor{}
					entries = append(entries, trends.Entry{Finding: &f, Repository: view.Repository, Author: pr.Author})
				}
			}
		}
		return nil
	})
	return trends.Summarise(entries, o), err
}
