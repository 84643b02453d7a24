package store

import (
	"errors"

	"github.com/gh-grippy/gh-grippy/model"
)

func roundFields(r *model.Round) []any { return []any{&r.Number, asJSON{r}} }

// Rounds lists the view's rounds, the first first.
func (t *Tx) Rounds() ([]model.Round, error) {
	return all(t, roundFields, "SELECT number, data FROM rounds WHERE view_id = ? ORDER BY number", t.view.ID)
}

// Round returns the view's current round, which is the first until one is saved.
func (t *Tx) Round() (model.Round, error) {
	round, err := one(t, roundFields, "SELECT number, data FROM rounds WHERE view_id = ? ORDER BY number DESC LIMIT 1", t.view.ID)
	if errors.Is(err, ErrNotFound) {
		return model.Round{Number: 1}, nil
	}
	return round, err
}

// SaveRound writes a round under its Number.
func (t *Tx) SaveRound(r model.Round) error {
	return t.exec("INSERT OR REPLACE INTO rounds (view_id, number, data) VALUES (?, ?, ?)", t.view.ID, r.Number, asJSON{&r})
}
