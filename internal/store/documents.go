package store

import (
	"database/sql"
	"errors"
	"fmt"
)

// A Scope is what a document belongs to, given the transaction's view.
type Scope int

// The scopes. Documents of a view or a record are forgotten with the record.
const (
	PerView Scope = iota
	PerRecord
	PerRepository
	PerStore
)

// A Document is a small value kept as JSON under a name. The name and the JSON
// tags of T are part of the store's format.
type Document[T any] struct {
	Scope Scope
	Name  string
}

// Keyed names one of many documents of this kind.
func (d Document[T]) Keyed(key string) Document[T] { return Document[T]{d.Scope, d.Name + ":" + key} }

// Get reads the document, which is the zero T if it was never put.
func (d Document[T]) Get(t *Tx) (T, error) {
	scope, _ := d.owner(t.view)
	fields := func(value *T) []any { return []any{asJSON{value}} }
	value, err := one(t, fields, "SELECT data FROM documents WHERE scope = ? AND name = ?", scope, d.Name)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}

// Put writes the document.
func (d Document[T]) Put(t *Tx, value T) error {
	scope, record := d.owner(t.view)
	return t.exec("INSERT OR REPLACE INTO documents (scope, name, record_id, data) VALUES (?, ?, ?, ?)",
		scope, d.Name, record, asJSON{&value})
}

// Delete removes the document.
func (d Document[T]) Delete(t *Tx) error {
	scope, _ := d.owner(t.view)
	return t.exec("DELETE FROM documents WHERE scope = ? AND name = ?", scope, d.Name)
}

func (d Document[T]) owner(view View) (scope string, record sql.NullInt64) {
	switch d.Scope {
	case PerView:
		return fmt.Sprintf("view %d", view.ID), sql.NullInt64{Int64: view.Record, Valid: true}
	case PerRecord:
		return fmt.Sprintf("record %d", view.Record), sql.NullInt64{Int64: view.Record, Valid: true}
	case PerRepository:
		return repositoryScope(view.Repository), sql.NullInt64{}
	}
	return "store", sql.NullInt64{}
}

func repositoryScope(repository string) string { return "repository " + repository }
