package record

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// tracker brings anchors from the record's kept snapshots to the loaded head.
func (r *Record) tracker(ctx context.Context) (lifecycle.Snapshot, *lifecycle.Tracker, error) {
	now, err := r.source.Snapshot(ctx)
	earlier := func(key string) (lifecycle.Snapshot, bool) {
		then, err := r.snapshotAt(ctx, key)
		return then, err == nil
	}
	return now, lifecycle.NewTracker(now, earlier), err
}

// placeAtOwnHead moves, in memory only, anchors that refer to another snapshot:
// before the record's first sync, or after another process has synced further.
func (r *Record) placeAtOwnHead(ctx context.Context, state *State) error {
	key, err := r.source.Key(ctx)
	if err != nil {
		return err
	}
	elsewhere := func(a model.Anchor, p model.Placement) bool {
		otherSnapshot := a.Snapshot != key && p != model.Outdated
		return a.Path != "" && (state.Behind || otherSnapshot)
	}
	if !slices.ContainsFunc(state.Findings, func(f model.Finding) bool { return elsewhere(f.Anchor, f.Placement) }) &&
		!slices.ContainsFunc(state.Drafts, func(d model.Draft) bool { return elsewhere(d.Anchor, d.Placement) }) {
		return nil
	}
	_, tracker, err := r.tracker(ctx)
	if err != nil {
		return err
	}
	for i := range state.Findings {
		if f := &state.Findings[i]; elsewhere(f.Anchor, f.Placement) {
			// Unlike Move, Follow finds the very lines that a later head replaced.
			here := tracker.Follow(*f)
			f.Anchor = here.Anchor
			f.Placement = here.Placement
		}
	}
	for i := range state.Drafts {
		if d := &state.Drafts[i]; elsewhere(d.Anchor, d.Placement) {
			d.Anchor, d.Placement = tracker.Move(d.Anchor, d.Placement)
		}
	}
	return nil
}

// placeDraft brings a draft that was begun at another head to the record's.
func (r *Record) placeDraft(ctx context.Context, draft model.Draft) (model.Draft, error) {
	if draft.Anchor.Snapshot == "" {
		return draft, nil
	}
	state := State{Drafts: []model.Draft{draft}}
	err := r.placeAtOwnHead(ctx, &state)
	return state.Drafts[0], err
}

// moveDrafts leaves revisions alone: a move is no edit, and whoever is typing
// still owns the draft.
func (w *syncWork) moveDrafts(tx *store.Tx) error {
	drafts, err := tx.Drafts()
	if err != nil {
		return err
	}
	for _, draft := range drafts {
		if draft.Anchor.Path == "" {
			continue
		}
		draft.Anchor, draft.Placement = w.tracker.Move(draft.Anchor, draft.Placement)
		if err := tx.SaveDraft(&draft); err != nil {
			return err
		}
	}
	return nil
}
