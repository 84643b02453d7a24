package record

import (
	"context"
	"errors"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// SinceReview is what the author changed since the user last submitted or,
// failing that, last read, without what came from the base. Its right side is
// the loaded head. On a first reading it is the whole change.
func (r *Record) SinceReview(ctx context.Context) (source.Excerpt, error) {
	now, err := r.source.Snapshot(ctx)
	if err != nil {
		return source.Excerpt{}, err
	}
	then, found := r.reviewedInBrowser(ctx)
	if !found {
		reviewed, err := Get(ctx, r, func(tx *store.Tx) (model.Round, error) { return lastReviewed(tx, now.Key) })
		if err != nil {
			return source.Excerpt{}, err
		}
		if reviewed.Snapshot == "" && reviewed.Head == "" {
			return r.source.Excerpt(ctx)
		}
		then, err = r.snapshotAt(ctx, reviewed.Snapshot)
		if errors.Is(err, store.ErrNotFound) {
			then, err = r.snapshotOfCommit(ctx, reviewed.Head)
		}
		if err != nil {
			return source.Excerpt{}, err
		}
	}
	change, _ := lifecycle.NewTracker(now, func(string) (lifecycle.Snapshot, bool) { return then, true }).Since(then.Key)
	return source.Excerpt{Change: change, Content: r.contentSince}, ctx.Err()
}

// lastReviewed gives the snapshot and head to measure from, or neither.
func lastReviewed(tx *store.Tx, key string) (model.Round, error) {
	rounds, err := tx.Rounds()
	if err != nil {
		return model.Round{}, err
	}
	rounds = slices.DeleteFunc(rounds, func(r model.Round) bool { return !r.Ended() })
	// A local round ends as soon as the model has run, before the user has read it.
	if n := len(rounds); n > 1 && tx.View().Kind != store.PullRequestView && rounds[n-1].Snapshot == key {
		return rounds[n-2], nil
	} else if n > 0 {
		return rounds[n-1], nil
	}
	position, err := tx.Position()
	if err != nil || (position.Seen != "" && position.Seen != key) {
		return model.Round{Snapshot: position.Seen}, err
	}
	last, err := syncDocument.Get(tx)
	return model.Round{Snapshot: last.Read}, err
}

// contentSince gives a side of a file in SinceReview's change. The left one is
// in no commit, so it is the head's with the hunks taken back.
func (r *Record) contentSince(ctx context.Context, file model.File, side model.Side) ([]byte, error) {
	var head []byte
	var err error
	if file.Exists(model.Right) {
		head, err = r.source.Content(ctx, file.Path, model.Right)
	}
	if err != nil || side == model.Right {
		return head, err
	}
	return diff.Revert(head, file.Hunks)
}

// snapshotOfCommit rebuilds the change at a head that another machine reviewed.
func (r *Record) snapshotOfCommit(ctx context.Context, head string) (lifecycle.Snapshot, error) {
	from, err := r.history.Cloned(ctx, head)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	return r.source.Beside(from).Snapshot(ctx)
}
