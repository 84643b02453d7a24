package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Rescued says what came of a rescue.
type Rescued struct {
	// Damaged is where the damaged file now is, or empty if the store was sound.
	Damaged  string
	Findings int
	// Partial lists the tables that could not be read whole.
	Partial []string
}

// Rescue sets a damaged store aside, unchanged, and copies what can still be
// read of it into a new one. It leaves a sound store alone.
func Rescue(ctx context.Context, dir string) (Rescued, error) {
	s, err := Open(ctx, dir)
	if err == nil {
		err = s.Check(ctx)
		s.Close()
	}
	if !errors.Is(err, errDamaged) {
		return Rescued{}, err
	}
	var result Rescued
	result.Damaged, err = setAside(dir)
	if err != nil {
		return result, fmt.Errorf("set the damaged store aside: %w", err)
	}
	s, err = Open(ctx, dir)
	if err != nil {
		return result, err
	}
	defer s.Close()
	// A writable schema lets SQLite read a file that is shorter than it should be.
	damaged, err := sql.Open("sqlite", location(result.Damaged, "mode=ro&_pragma=writable_schema(1)"))
	if err != nil {
		return result, err
	}
	defer damaged.Close()
	err = s.Update(ctx, View{}, func(tx *Tx) error { return tx.copyTables(damaged, &result) })
	return result, err
}

// setAside moves the journal along, since it may hold the newest work.
func setAside(dir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dir, time.Now().Format("damaged-20060102-150405.000.db")))
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(filepath.Join(dir, FileName+suffix), path+suffix)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return path, err
}

func (t *Tx) copyTables(damaged *sql.DB, result *Rescued) error {
	// In the order of their making, a table comes after those that it refers to.
	tables, err := all(t, scalar[string], `SELECT name FROM sqlite_schema WHERE type = 'table'
		AND name NOT LIKE 'sqlite%' AND name NOT IN ('goose_db_version', 'cache') ORDER BY rowid`)
	if err != nil {
		return err
	}
	for _, table := range tables {
		// Reading from the other end reaches the rows beyond a bad page.
		for _, order := range []string{"", " ORDER BY 1 DESC"} {
			whole, err := t.copyRows(damaged, table, order)
			if err != nil {
				return err
			} else if whole {
				break
			}
			result.Partial = slices.Compact(append(result.Partial, table))
		}
	}
	if slices.Contains(result.Partial, "snapshot_files") || slices.Contains(result.Partial, "blobs") {
		// The next sync then keeps its change again.
		if err := t.exec("UPDATE snapshots SET complete = 0"); err != nil {
			return err
		}
	}
	result.Findings, err = one(t, scalar[int], "SELECT count(DISTINCT finding_id) FROM trackings")
	return err
}

// copyRows leaves out a row whose owner is lost. Its error is the new store's.
func (t *Tx) copyRows(damaged *sql.DB, table, order string) (whole bool, err error) {
	rows, unreadable := damaged.QueryContext(t.ctx, "SELECT * FROM "+table+order)
	if unreadable != nil {
		return false, t.ctx.Err()
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return false, err
	}
	// A store in an earlier format lacks the last columns, and may name others differently.
	names, err := one(t, scalar[string], `SELECT group_concat('"' || name || '"' ORDER BY cid)
		FROM pragma_table_info(?) WHERE cid < ?`, table, len(columns))
	if err != nil {
		return false, err
	}
	insert := "INSERT OR IGNORE INTO " + table + " (" + names + ") VALUES (?" + strings.Repeat(", ?", len(columns)-1) + ")"
	values := make([]any, len(columns))
	for i := range values {
		values[i] = new(any)
	}
	whole = true
	for rows.Next() {
		if err := rows.Scan(values...); err != nil {
			return false, err
		}
		if err := t.exec(insert, values...); isOrphan(err) {
			whole = false
		} else if err != nil {
			return false, err
		}
	}
	return whole && rows.Err() == nil, t.ctx.Err()
}
