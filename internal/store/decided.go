package store

import "github.com/gh-grippy/gh-grippy/model"

// Decided lists the model's latest findings in the view's repository that the
// user accepted or rejected, the newest first and without their tracking.
func (t *Tx) Decided(limit int) ([]model.Finding, error) {
	fields := func(f *model.Finding) []any { return []any{asJSON{f}} }
	return all(t, fields, `SELECT data FROM findings JOIN records ON records.id = record_id
		WHERE repository = ?1 AND (?1 != '' OR record_id = ?2) AND data ->> 'source' = ?3 AND data ->> 'decision' != ?4
		ORDER BY position DESC LIMIT ?5`, t.view.Repository, t.view.Record, model.FromModel, model.Proposed, limit)
}
