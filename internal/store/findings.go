package store

import (
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

const selectFindings = `SELECT findings.id, findings.uid, findings.data, trackings.data
	FROM findings JOIN trackings ON trackings.finding_id = findings.id `

const trackedByView = "WHERE trackings.view_id = ? ORDER BY findings.position"

func findingFields(f *model.Finding) []any {
	return []any{&f.ID, &f.UID, asJSON{f}, asJSON{&f.Tracking}}
}

// Findings lists the findings that the view tracks, oldest first.
func (t *Tx) Findings() ([]model.Finding, error) {
	return t.findings(trackedByView, t.view.ID)
}

// DecidedFindings is Findings without those that are only proposed.
func (t *Tx) DecidedFindings() ([]model.Finding, error) {
	return t.findings("WHERE trackings.view_id = ? AND findings.data ->> 'decision' != ? ORDER BY findings.position", t.view.ID, model.Proposed)
}

// Finding returns one of the view's findings, or ErrNotFound.
func (t *Tx) Finding(id string) (model.Finding, error) {
	f, err := one(t, findingFields, selectFindings+"WHERE trackings.view_id = ? AND findings.id = ?", t.view.ID, id)
	t.hidePrivateAcceptance(&f)
	return f, err
}

// Untracked lists the record's findings that this view does not track yet,
// each as the last used of the other views has it. Saving one adopts it.
func (t *Tx) Untracked() ([]model.Finding, error) {
	return t.findings(`WHERE findings.record_id = ?1 AND trackings.view_id = (
			SELECT view_id FROM trackings JOIN views ON views.id = view_id
			WHERE finding_id = findings.id ORDER BY view_id = ?2 DESC, used_at DESC LIMIT 1)
		AND trackings.view_id != ?2 ORDER BY findings.position`, t.view.Record, t.view.ID)
}

func (t *Tx) findings(where string, args ...any) ([]model.Finding, error) {
	findings, err := all(t, findingFields, selectFindings+where, args...)
	for i := range findings {
		t.hidePrivateAcceptance(&findings[i])
	}
	return findings, err
}

// hidePrivateAcceptance keeps private notes out of the pending review, whoever
// reads them. SaveFinding reverses it.
func (t *Tx) hidePrivateAcceptance(f *model.Finding) {
	if f.Private && t.view.Kind == PullRequestView {
		f.Decision = model.Proposed
	}
}

// SaveFinding writes a finding and its tracking in this view. A new one gets
// its ID and, unless it brings them, its UID and CreatedAt. Read it in the same
// Update, or another window's changes are overwritten.
func (t *Tx) SaveFinding(f *model.Finding) error {
	if f.ID == "" {
		if err := t.identify(f); err != nil {
			return err
		}
	}
	f.Private = f.Private && f.Decision != model.Rejected
	stored := *f
	if stored.Private {
		stored.Decision = model.Accepted
	}
	err := t.exec(`INSERT INTO findings (id, uid, record_id, data) VALUES (?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET data = excluded.data WHERE data != excluded.data`,
		f.ID, f.UID, t.view.Record, asJSON{&stored})
	if err != nil {
		return err
	}
	return t.exec(`INSERT INTO trackings (view_id, finding_id, data) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET data = excluded.data WHERE data != excluded.data`,
		t.view.ID, f.ID, asJSON{&f.Tracking})
}

func (t *Tx) identify(f *model.Finding) error {
	if f.UID == "" {
		f.UID = NewUID()
	}
	if f.CreatedAt.IsZero() {
		f.CreatedAt = time.Now().UTC().Truncate(time.Second)
	}
	for {
		f.ID = shortID()
		taken, err := one(t, scalar[bool], "SELECT EXISTS (SELECT 1 FROM findings WHERE id = ?)", f.ID)
		if err != nil || !taken {
			return err
		}
	}
}

// Decided lists the model's latest findings in the view's repository that the
// user accepted or rejected, the newest first and without their tracking.
func (t *Tx) Decided(limit int) ([]model.Finding, error) {
	fields := func(f *model.Finding) []any { return []any{asJSON{f}} }
	return all(t, fields, `SELECT data FROM findings JOIN records ON records.id = record_id
		WHERE repository = ?1 AND (?1 != '' OR record_id = ?2) AND data ->> 'source' = ?3 AND data ->> 'decision' != ?4
		ORDER BY position DESC LIMIT ?5`, t.view.Repository, t.view.Record, model.FromModel, model.Proposed, limit)
}
