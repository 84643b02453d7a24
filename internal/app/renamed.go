package app

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// followRepository notices that a pull request with no record is stored under
// another name, and lets this name find all of that repository's records.
func (a *App) followRepository(ctx context.Context, target Target, pr model.PullRequest) error {
	db, err := a.Store()
	if err != nil {
		return err
	}
	if _, err := db.FindRecord(ctx, target.Alias); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	views, err := store.Get(ctx, db, store.View{}, func(tx *store.Tx) ([]store.View, error) { return record.ViewsOf(tx, pr) })
	if err != nil || len(views) == 0 {
		return err
	}
	return db.AddRepositoryName(ctx, views[0].Repository, target.Alias.Repository)
}

// UnsentElsewhere lists the other names under which this pull request has a
// record of its own with something unsent. Earlier releases left such records.
func (s *Session) UnsentElsewhere(ctx context.Context) ([]model.PullRequestRef, error) {
	return record.Get(ctx, s.Record, func(tx *store.Tx) (refs []model.PullRequestRef, err error) {
		pr, err := record.PullRequestIn(tx)
		if err != nil {
			return nil, err
		}
		views, err := record.ViewsOf(tx, pr)
		if err != nil {
			return nil, err
		}
		for _, view := range views {
			if view.ID == s.view.ID {
				continue
			}
			state, unsent, err := submission.ReadUnsent(tx.In(view))
			if err != nil {
				return nil, err
			}
			if unsent.Total() > 0 {
				refs = append(refs, state.PullRequest.Ref)
			}
		}
		return refs, nil
	})
}

// cloneNameDocument is keyed by a clone's git directory, and holds the store's
// name for its repository when it was last opened.
var cloneNameDocument = store.Document[string]{Scope: store.PerStore, Name: "clone_name"}

// followRemote keeps a clone's local reviews in reach when its remote changes.
func followRemote(ctx context.Context, db *store.Store, gitDir, key string) error {
	document := cloneNameDocument.Keyed(gitDir)
	last, err := store.Get(ctx, db, store.View{}, document.Get)
	if err != nil || last == key {
		return err
	}
	return db.Update(ctx, store.View{}, func(tx *store.Tx) error {
		if last != "" {
			if err := tx.ShareLocalRecords(last, key); err != nil {
				return err
			}
		}
		return document.Put(tx, key)
	})
}
