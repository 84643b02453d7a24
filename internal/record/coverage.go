package record

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// storedCoverage is what the last review run read, and of which snapshot.
type storedCoverage struct {
	Snapshot string         `json:"snapshot"`
	Coverage model.Coverage `json:"coverage"`
}

var coverageDocument = store.Document[storedCoverage]{Scope: store.PerView, Name: "coverage"}

// currentCoverage counts a run only if it read the loaded snapshot.
func (r *Record) currentCoverage(ctx context.Context, stored storedCoverage) (model.Coverage, error) {
	key, err := r.source.Key(ctx)
	coverage := stored.Coverage
	if stored.Snapshot != key {
		coverage = model.Coverage{Files: len(r.source.Change().Files)}
	}
	if r.checksOnly && (coverage.Model == "" || !coverage.Complete()) {
		coverage.ChecksOnly = true
	}
	return coverage, err
}

// SaveCoverage records a run, even a cancelled one. A run without a model does
// not undo one in which a model read this very snapshot whole.
func (r *Record) SaveCoverage(ctx context.Context, coverage model.Coverage) error {
	ctx = context.WithoutCancel(ctx)
	key, err := r.source.Key(ctx)
	if err != nil {
		return err
	}
	// Only the user can choose to go without a model.
	coverage.ChecksOnly = coverage.ChecksOnly && !r.actor.IsAgent()
	return r.UpdateAsAnyone(ctx, func(tx *store.Tx) error {
		stored, err := coverageDocument.Get(tx)
		readWhole := stored.Snapshot == key && stored.Coverage.Model != "" && stored.Coverage.Complete()
		if err != nil || (coverage.Model == "" && readWhole) {
			return err
		}
		return coverageDocument.Put(tx, storedCoverage{key, coverage})
	})
}
