// Package store keeps reviews in SQLite.
//
// Whatever Update wrote is on disk once it returns. Updates from any number of
// processes take turns, so reading and writing inside one Update loses nobody's
// work. Never wait for the network or a model inside one.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// FileName is the store's name inside its folder.
const FileName = "grippy.db"

// The journal mode is not here: setting it writes to the file, and a store from
// a newer version must stay untouched. It is set once, with the first migration.
const connectionSettings = "_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)" +
	"&_pragma=synchronous(FULL)&_pragma=secure_delete(1)&_pragma=journal_size_limit(4194304)&_txlock=immediate"

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	path string
}

// Open opens the store in dir, creating or migrating it if need be.
func Open(ctx context.Context, dir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err == nil {
		err = createPrivately(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store for writing: %w; "+
			"make it writable, or point XDG_DATA_HOME at another folder", err)
	}
	db, err := sql.Open("sqlite", location(path, connectionSettings))
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, path: path}
	if err := s.migrate(ctx); err != nil {
		db.Close()
		return nil, s.explain(err)
	}
	return s, nil
}

func location(path, settings string) string {
	// The leading slash makes a Windows drive letter part of the path.
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}).String()
}

// createPrivately makes the file before SQLite does, which would let others
// read it. SQLite gives the journal files the same permissions.
func createPrivately(path string) error {
	// An existing file is left alone: closing any handle to it would drop the
	// locks that SQLite holds on it in this process.
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// Path is where the store lives.
func (s *Store) Path() string { return s.path }

// Size is the bytes that the store and its journal take on disk.
func (s *Store) Size() (size int64) {
	for _, path := range []string{s.path, s.path + "-wal"} {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return size
}

// Close releases the store. Every write is on disk already, so it cannot fail.
func (s *Store) Close() { s.db.Close() }

// Check reads the whole store and reports any damage.
func (s *Store) Check(ctx context.Context) error {
	var result string
	if err := s.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&result); err != nil {
		return s.explain(err)
	}
	if result != "ok" {
		return s.damaged(errors.New(result))
	}
	return nil
}
