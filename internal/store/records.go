package store

import (
	"context"
	"errors"
)

// An AliasKind says what an alias names.
type AliasKind string

// The kinds of alias.
const (
	PullRequestAlias AliasKind = "pull_request" // its number
	BranchAlias      AliasKind = "branch"
	DetachedAlias    AliasKind = "detached" // a working tree that is on no branch
	RangeAlias       AliasKind = "range"    // as typed
	PatchAlias       AliasKind = "patch"    // its hash
	CommitAlias      AliasKind = "commit"   // its id
	ChangeAlias      AliasKind = "change"   // a Jujutsu change id
)

// An Alias is a name by which a record is found.
type Alias struct {
	Repository string // as in View
	Kind       AliasKind
	Name       string
}

func (t *Tx) recordOf(alias Alias) (int64, error) {
	return one(t, scalar[int64], "SELECT record_id FROM aliases WHERE repository = ? AND kind = ? AND name = ?",
		alias.Repository, alias.Kind, alias.Name)
}

// FindRecord returns the record with an alias, as a View of no kind, or ErrNotFound.
func (s *Store) FindRecord(ctx context.Context, alias Alias) (View, error) {
	return Get(ctx, s, View{}, func(tx *Tx) (View, error) {
		record, err := tx.recordOf(alias)
		return View{Record: record, Repository: alias.Repository}, err
	})
}

func (t *Tx) openRecord(alias Alias, shared []Alias) (int64, error) {
	record, err := t.recordOf(alias)
	for _, other := range shared {
		if errors.Is(err, ErrNotFound) {
			record, err = one(t, scalar[int64], `SELECT record_id FROM aliases AS named
				WHERE repository = ? AND kind = ? AND name = ?
				AND NOT EXISTS (SELECT 1 FROM aliases WHERE record_id = named.record_id AND kind = ?)`,
				other.Repository, other.Kind, other.Name, alias.Kind)
		}
	}
	if errors.Is(err, ErrNotFound) {
		record, err = one(t, scalar[int64], "INSERT INTO records (repository) VALUES (?) RETURNING id", alias.Repository)
	}
	if err != nil {
		return 0, err
	}
	for _, name := range append([]Alias{alias}, shared...) {
		const claim = "INSERT OR IGNORE INTO aliases (repository, kind, name, record_id) VALUES (?, ?, ?, ?)"
		if err := t.exec(claim, name.Repository, name.Kind, name.Name, record); err != nil {
			return 0, err
		}
	}
	return record, nil
}

// Aliases lists the record's aliases.
func (t *Tx) Aliases() ([]Alias, error) {
	fields := func(a *Alias) []any { return []any{&a.Repository, &a.Kind, &a.Name} }
	return all(t, fields, "SELECT repository, kind, name FROM aliases WHERE record_id = ?", t.view.Record)
}

// ReleaseBranch frees the record's branch name for other work, as when its
// pull request has closed.
func (t *Tx) ReleaseBranch() error {
	return t.exec("DELETE FROM aliases WHERE record_id = ? AND kind = ?", t.view.Record, BranchAlias)
}

// RenameBranch gives a branch's record a new name, and reports whether there was one.
func (s *Store) RenameBranch(ctx context.Context, repository, from, to string) (bool, error) {
	if _, err := s.FindRecord(ctx, Alias{repository, BranchAlias, from}); errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return true, s.Update(ctx, View{}, func(tx *Tx) error {
		return tx.exec("UPDATE OR IGNORE aliases SET name = ? WHERE repository = ? AND kind = ? AND name = ?", to, repository, BranchAlias, from)
	})
}

// RenameRepository moves what was stored under one repository to another, as
// when a local repository gains its first remote. Names already taken stay.
func (s *Store) RenameRepository(ctx context.Context, from, to string) error {
	known, err := Get(ctx, s, View{}, func(tx *Tx) (bool, error) {
		return one(tx, scalar[bool], "SELECT EXISTS (SELECT 1 FROM records WHERE repository = ?)", from)
	})
	if err != nil || !known {
		return err
	}
	return s.Update(ctx, View{}, func(tx *Tx) error {
		if err := tx.exec("UPDATE OR IGNORE aliases SET repository = ? WHERE repository = ?", to, from); err != nil {
			return err
		}
		if err := tx.exec("UPDATE OR IGNORE documents SET scope = ? WHERE scope = ?", repositoryScope(to), repositoryScope(from)); err != nil {
			return err
		}
		return tx.exec("UPDATE records SET repository = ? WHERE repository = ?", to, from)
	})
}

// Forget removes the view's whole record, and the code that only it needed, and
// gives the space back.
func (s *Store) Forget(ctx context.Context, view View) error {
	err := s.Update(ctx, view, func(tx *Tx) error {
		if err := tx.exec("DELETE FROM records WHERE id = ?", view.Record); err != nil {
			return err
		}
		return tx.dropUnusedBlobs()
	})
	if err != nil {
		return err
	}
	// The record is gone even if there is no room to rebuild the file just now.
	_ = s.compactOnce(ctx)
	// The journal still holds the old pages until it is folded in and emptied.
	_, err = s.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return s.explain(err)
}
