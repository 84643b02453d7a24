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
	if err != nil || stored.Snapshot == key {
		return stored.Coverage, err
	}
	return model.Coverage{Files: len(s.Change().Files), ChecksOnly: s.app.Settings.Model == config.NoModel}, nil
}
