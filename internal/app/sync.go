package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A SyncResult says what a sync found.
type SyncResult struct{}

// Sync keeps the session's change and makes it the view's current one.
func (s *Session) Sync(ctx context.Context) (SyncResult, error) {
	if err := s.keep(ctx); err != nil {
		return SyncResult{}, err
	}
	key, err := s.Key(ctx)
	if err != nil {
		return SyncResult{}, err
	}
	return SyncResult{}, s.update(ctx, func(tx *store.Tx) error { return tx.SetSnapshot(key) })
}

// placeAtOwnHead moves, in memory only, anchors that refer to another snapshot.
func (s *Session) placeAtOwnHead(context.Context, *State) error { return nil }

func (s *Session) placeDraft(_ context.Context, draft model.Draft) (model.Draft, error) {
	return draft, nil
}
