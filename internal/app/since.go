package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// SinceReview is what the author changed since the user last submitted or,
// failing that, last read, without what came from the base. Its right side is
// the session's head. On a first reading it is the whole change.
func (s *Session) SinceReview(ctx context.Context) (Excerpt, error) {
	now, err := s.snapshot(ctx)
	if err != nil {
		return Excerpt{}, err
	}
	reviewed, err := store.Get(ctx, s.store, s.view, func(tx *store.Tx) (model.Round, error) { return lastReviewed(tx, now.Key) })
	if err != nil || reviewed.Snapshot == "" && reviewed.Head == "" {
		return Excerpt{now.Change, s.source.Content}, err
	}
	then, err := s.snapshotAt(ctx, reviewed.Snapshot)
	if errors.Is(err, store.ErrNotFound) {
		then, err = s.snapshotOfCommit(ctx, reviewed.Head)
	}
	if err != nil {
		return Excerpt{}, err
	}
	change, _ := lifecycle.NewTracker(now, func(string) (lifecycle.Snapshot, bool) { return then, true }).Since(then.Key)
	return Excerpt{change, s.contentSince}, ctx.Err()
}

// lastReviewed gives the snapshot and head to measure from, or neither.
func lastReviewed(tx *store.Tx, key string) (model.Round, error) {
	rounds, err := tx.Rounds()
	if err != nil {
		return model.Round{}, err
	}
	rounds = slices.DeleteFunc(rounds, func(r model.Round) bool { return !r.Ended() })
	// A local round ends as soon as the model has run, before the user has read it.
	if n := len(rounds); n > 1 && tx.View().Kind != PullRequest && rounds[n-1].Snapshot == key {
		return rounds[n-2], nil
	} else if n > 0 {
		return rounds[n-1], nil
	}
	position, err := tx.Position()
	if err != nil || position.Seen != "" && position.Seen != key {
		return model.Round{Snapshot: position.Seen}, err
	}
	last, err := syncDocument.Get(tx)
	return model.Round{Snapshot: last.Read}, err
}

// snapshotOfCommit rebuilds, from the clone, the change at a head that another
// machine reviewed.
func (s *Session) snapshotOfCommit(ctx context.Context, head string) (lifecycle.Snapshot, error) {
	base := s.Change().Base
	repo, err := s.app.repo()
	if err != nil || !repo.HasCommit(ctx, head) || !repo.HasCommit(ctx, base) {
		return lifecycle.Snapshot{}, fmt.Errorf("your last review was of %.12s, which this machine does not have; "+
			"fetch that commit into a clone, or read the whole change", head)
	}
	comparison, err := repo.Range(ctx, base+"..."+head)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	return s.beside(gitSource{comparison}).snapshot(ctx)
}

// contentSince gives a side of a file in SinceReview's change. The left one is
// in no commit, so it is the head's with the hunks taken back.
func (s *Session) contentSince(ctx context.Context, file model.File, side model.Side) ([]byte, error) {
	var head []byte
	var err error
	if file.Exists(model.Right) {
		head, err = s.Content(ctx, file.Path, model.Right)
	}
	if err != nil || side == model.Right {
		return head, err
	}
	return diff.Revert(head, file.Hunks)
}
