package store

import "github.com/gh-grippy/gh-grippy/model"

func draftFields(d *model.Draft) []any { return []any{&d.ID, asJSON{d}} }

// Drafts lists the view's drafts, oldest first.
func (t *Tx) Drafts() ([]model.Draft, error) {
	return all(t, draftFields, "SELECT id, data FROM drafts WHERE view_id = ? ORDER BY position", t.view.ID)
}

// Draft returns one of the view's drafts, or ErrNotFound.
func (t *Tx) Draft(id string) (model.Draft, error) {
	return one(t, draftFields, "SELECT id, data FROM drafts WHERE view_id = ? AND id = ?", t.view.ID, id)
}

// SaveDraft writes a draft. A new one gets its ID.
func (t *Tx) SaveDraft(d *model.Draft) error {
	if d.ID == "" {
		d.ID = NewUID()
	}
	return t.exec(`INSERT INTO drafts (id, view_id, data) VALUES (?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET data = excluded.data`, d.ID, t.view.ID, asJSON{d})
}

// DeleteDraft removes a draft.
func (t *Tx) DeleteDraft(id string) error { return t.exec("DELETE FROM drafts WHERE id = ?", id) }

// Actions lists the view's thread actions, sent ones too, oldest first.
func (t *Tx) Actions() ([]model.Action, error) {
	fields := func(a *model.Action) []any { return []any{&a.UID, &a.FindingID, asJSON{a}} }
	return all(t, fields, "SELECT uid, finding_id, data FROM actions WHERE view_id = ? ORDER BY position", t.view.ID)
}

// SaveAction writes an action. A new one gets its UID.
func (t *Tx) SaveAction(a *model.Action) error {
	if a.UID == "" {
		a.UID = NewUID()
	}
	return t.exec(`INSERT INTO actions (uid, view_id, finding_id, data) VALUES (?, ?, ?, ?)
		ON CONFLICT (uid) DO UPDATE SET data = excluded.data`, a.UID, t.view.ID, a.FindingID, asJSON{a})
}

// DeleteAction removes an action.
func (t *Tx) DeleteAction(uid string) error { return t.exec("DELETE FROM actions WHERE uid = ?", uid) }
