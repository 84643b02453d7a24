package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
)

// A Tx is a transaction on one view. With the zero View it can reach only what
// belongs to the whole store.
type Tx struct {
	ctx      context.Context
	tx       *sql.Tx
	view     View
	prepared map[string]*sql.Stmt
}

// Read runs read on one consistent state of the store. It never waits for writers.
func (s *Store) Read(ctx context.Context, view View, read func(*Tx) error) error {
	return s.transact(ctx, view, &sql.TxOptions{ReadOnly: true}, read)
}

// Update runs write as the only writer, and keeps all of it or, on an error, none.
func (s *Store) Update(ctx context.Context, view View, write func(*Tx) error) error {
	return s.transact(ctx, view, nil, func(tx *Tx) error {
		if err := write(tx); err != nil {
			return err
		}
		return tx.exec("UPDATE records SET revision = revision + 1 WHERE id = ?", view.Record)
	})
}

// Get is Read for a single value, as in Get(ctx, s, view, (*Tx).Findings).
func Get[T any](ctx context.Context, s *Store, view View, read func(*Tx) (T, error)) (value T, err error) {
	err = s.Read(ctx, view, func(tx *Tx) error {
		value, err = read(tx)
		return err
	})
	return value, err
}

func (s *Store) transact(ctx context.Context, view View, options *sql.TxOptions, run func(*Tx) error) error {
	tx, err := s.db.BeginTx(ctx, options)
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to roll back
	if err := run(&Tx{ctx: ctx, tx: tx, view: view, prepared: map[string]*sql.Stmt{}}); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// View is the view that the transaction works on.
func (t *Tx) View() View { return t.view }

// statement prepares each query once, since a sync repeats some for every finding.
func (t *Tx) statement(query string) (*sql.Stmt, error) {
	if statement, ok := t.prepared[query]; ok {
		return statement, nil
	}
	statement, err := t.tx.PrepareContext(t.ctx, query)
	if err == nil {
		t.prepared[query] = statement
	}
	return statement, err
}

func (t *Tx) exec(query string, args ...any) error {
	statement, err := t.statement(query)
	if err != nil {
		return err
	}
	_, err = statement.ExecContext(t.ctx, args...)
	return err
}

// one reads a single row into the places that fields names, or gives ErrNotFound.
func one[T any](t *Tx, fields func(*T) []any, query string, args ...any) (value T, err error) {
	statement, err := t.statement(query)
	if err != nil {
		return value, err
	}
	err = statement.QueryRowContext(t.ctx, args...).Scan(fields(&value)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return value, err
}

// all reads every row, each into the places that fields names.
func all[T any](t *Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// scalar is the fields of a row with one column.
func scalar[T any](value *T) []any { return []any{value} }

// asJSON stores and loads the value behind a pointer as a JSON column.
type asJSON struct{ pointer any }

func (j asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return errors.New("a JSON column does not hold text")
	}
	return json.Unmarshal([]byte(text), j.pointer)
}

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.pointer)
	return string(text), err
}
