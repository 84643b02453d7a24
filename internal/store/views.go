package store

import (
	"context"
	"errors"
	"time"
)

// A ViewKind is one way of looking at a record. A record has one view of each.
type ViewKind string

// The kinds of view.
const (
	PullRequestView ViewKind = "pull_request"
	WorktreeView    ViewKind = "worktree"
	IndexView       ViewKind = "index"
	PushView        ViewKind = "push"
	RangeView       ViewKind = "range"
	PatchView       ViewKind = "patch"
)

// A View identifies a view and its record.
type View struct {
	ID, Record int64
	Kind       ViewKind
	// Repository is "host/owner/name" in lower case, else a git common
	// directory, else empty.
	Repository string
}

const selectViews = `SELECT views.id, views.record_id, views.kind, records.repository
	FROM views JOIN records ON records.id = views.record_id `

func viewFields(v *View) []any { return []any{&v.ID, &v.Record, &v.Kind, &v.Repository} }

// FindView returns an existing view of the record with this alias, or ErrNotFound.
func (s *Store) FindView(ctx context.Context, kind ViewKind, alias Alias) (View, error) {
	return Get(ctx, s, View{}, func(tx *Tx) (View, error) {
		record, err := tx.recordOf(alias)
		if err != nil {
			return View{}, err
		}
		return tx.viewOf(record, kind)
	})
}

// OpenView returns a view of the record with this alias, and creates what is
// missing. A new alias joins the record of the first of shared that has one,
// unless that record already has an alias of its kind; the shared aliases that
// are free join it too. So a pull request takes over its branch's record.
func (s *Store) OpenView(ctx context.Context, kind ViewKind, alias Alias, shared ...Alias) (View, error) {
	view, err := s.FindView(ctx, kind, alias)
	if len(shared) == 0 && !errors.Is(err, ErrNotFound) {
		return view, err
	}
	err = s.Update(ctx, View{}, func(tx *Tx) error {
		record, err := tx.openRecord(alias, shared)
		if err != nil {
			return err
		}
		if err := tx.exec("INSERT OR IGNORE INTO views (record_id, kind) VALUES (?, ?)", record, kind); err != nil {
			return err
		}
		view, err = tx.viewOf(record, kind)
		return err
	})
	return view, err
}

func (t *Tx) viewOf(record int64, kind ViewKind) (View, error) {
	return one(t, viewFields, selectViews+"WHERE views.record_id = ? AND views.kind = ?", record, kind)
}

// ViewOfFinding returns the view in which the user last had a finding before
// them, or ErrNotFound.
func (s *Store) ViewOfFinding(ctx context.Context, id string) (View, error) {
	return Get(ctx, s, View{}, func(tx *Tx) (View, error) {
		return one(tx, viewFields, selectViews+`JOIN trackings ON trackings.view_id = views.id
			WHERE trackings.finding_id = ? ORDER BY views.used_at DESC LIMIT 1`, id)
	})
}

// Views lists the record's views, the last used first.
func (t *Tx) Views() ([]View, error) {
	return all(t, viewFields, selectViews+"WHERE views.record_id = ? ORDER BY views.used_at DESC", t.view.Record)
}

// OtherBranchViews lists the working trees, indexes and pushes of the
// repository's other records, the last used first.
func (t *Tx) OtherBranchViews(limit int) ([]View, error) {
	return all(t, viewFields, selectViews+`WHERE records.repository = ? AND records.id != ? AND views.kind IN (?, ?, ?)
		ORDER BY views.used_at DESC LIMIT ?`, t.view.Repository, t.view.Record, WorktreeView, IndexView, PushView, limit)
}

// ViewOf returns the record's view of a kind, or ErrNotFound.
func (t *Tx) ViewOf(kind ViewKind) (View, error) { return t.viewOf(t.view.Record, kind) }

// In continues the transaction on another view.
func (t *Tx) In(view View) *Tx {
	other := *t
	other.view = view
	return &other
}

// A Position is how far a view has got.
type Position struct {
	Snapshot string // the key of the snapshot last synced, or empty
	Seen     string // the key of the snapshot last shown to the user, or empty
	Revision int64  // rises with every Update of the record
}

// Position reads the view's position. It gives ErrNotFound once the record is forgotten.
func (t *Tx) Position() (Position, error) {
	fields := func(p *Position) []any { return []any{&p.Snapshot, &p.Seen, &p.Revision} }
	return one(t, fields, `SELECT snapshot, seen, revision
		FROM views JOIN records ON records.id = views.record_id WHERE views.id = ?`, t.view.ID)
}

// SetSnapshot makes a kept snapshot the view's current one.
func (t *Tx) SetSnapshot(key string) error {
	return t.exec("UPDATE views SET snapshot = ? WHERE id = ?", key, t.view.ID)
}

// SetSeen records the snapshot that the user was last shown.
func (t *Tx) SetSeen(key string) error {
	return t.exec("UPDATE views SET seen = ? WHERE id = ?", key, t.view.ID)
}

// Touch makes this the last used of the record's views.
func (t *Tx) Touch() error {
	return t.exec("UPDATE views SET used_at = ? WHERE id = ?", time.Now().UnixNano(), t.view.ID)
}

// ViewsIn lists the views of a repository's records, or of every record if the
// name is empty. Pull requests come first, and then the last used.
func (t *Tx) ViewsIn(repository string) ([]View, error) {
	return all(t, viewFields, selectViews+`WHERE ?1 IN ('', records.repository)
		ORDER BY views.kind = ?2 DESC, views.used_at DESC`, repository, PullRequestView)
}
