package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// storedCoverage is what the last review run read, and of which snapshot.
type storedCoverage struct {
	Snapshot string         `json:"snapshot"`
	Coverage model.Coverage `json:"coverage"`
}

var coverageDocument = store.Document[storedCoverage]{Scope: store.PerView, Name: "coverage"}

// currentCoverage counts a run only if it read the session's own snapshot.
func (s *Session) currentCoverage(ctx context.Context, stored storedCoverage) (model.Coverage, error) {
	key, err := s.Key(ctx)
	coverage := stored.Coverage
	if stored.Snapshot != key {
		coverage = model.Coverage{Files: len(s.Change().Files)}
	}
	if s.app.Settings.Model == config.NoModel && (coverage.Model == "" || !coverage.Complete()) {
		coverage.ChecksOnly = true
	}
	return coverage, err
}

// saveCoverage records a run, even a cancelled one. A run without a model does
// not undo one in which a model read this very snapshot whole.
func (s *Session) saveCoverage(ctx context.Context, coverage model.Coverage) error {
	ctx = context.WithoutCancel(ctx)
	key, err := s.Key(ctx)
	if err != nil {
		return err
	}
	return s.update(ctx, func(tx *store.Tx) error {
		stored, err := coverageDocument.Get(tx)
		if err != nil || coverage.Model == "" && stored.Snapshot == key && stored.Coverage.Model != "" && stored.Coverage.Complete() {
			return err
		}
		return coverageDocument.Put(tx, storedCoverage{key, coverage})
	})
}
