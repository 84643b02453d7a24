package record

import (
	"context"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// advanceRound begins a round at the first new head after one has ended.
func (w *syncWork) advanceRound(tx *store.Tx) (model.Round, error) {
	round, err := tx.Round()
	if err != nil {
		return round, err
	}
	head := w.now.Change.Head
	same := round.Snapshot == w.now.Key || (w.view.Kind == store.PullRequestView && round.Head == head)
	if round.Ended() && !same {
		round = model.Round{Number: round.Number + 1}
	}
	if !round.Ended() || round.Snapshot == "" {
		round.Head = head
		round.Snapshot = w.now.Key
		round.Rewritten = round.Rewritten || w.rewritten
	}
	return round, tx.SaveRound(round)
}

// EndRound closes the current round with its result, unless another window has
// moved the view on meanwhile. The user reads on from where a round ended, so an
// agent ends none.
func (r *Record) EndRound(ctx context.Context) error {
	if r.actor.IsAgent() {
		return nil
	}
	state, err := r.State(ctx)
	if err != nil {
		return err
	}
	key, err := r.source.Key(ctx)
	if err != nil {
		return err
	}
	return r.Update(ctx, func(tx *store.Tx) error {
		round, err := tx.Round()
		if err != nil || round.Snapshot != key {
			return err
		}
		round.EndedAt = time.Now().UTC().Truncate(time.Second)
		round.Score = state.Score
		round.Verdict = state.Verdict
		return tx.SaveRound(round)
	})
}

// SaveRoundResult gives a round its result. A second submit in it replaces the result.
func SaveRoundResult(tx *store.Tx, result model.Round) error {
	rounds, err := tx.Rounds()
	if err != nil {
		return err
	}
	round := result
	if i := slices.IndexFunc(rounds, func(r model.Round) bool { return r.Number == result.Number }); i >= 0 {
		round = rounds[i]
	}
	round.Score = result.Score
	round.Verdict = result.Verdict
	round.EndedAt = time.Now()
	return tx.SaveRound(round)
}
