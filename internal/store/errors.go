package store

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNotFound reports that the store has no such finding, view, snapshot or blob.
var ErrNotFound = errors.New("not in the store")

var errDamaged = errors.New("is damaged")

// explain adds to a database failure whether the user's work is safe and what
// to do next. Other errors pass through.
func (s *Store) explain(err error) error {
	var failure *sqlite.Error
	if !errors.As(err, &failure) {
		return err
	}
	const primaryCode = 0xff
	switch failure.Code() & primaryCode {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return s.damaged(err)
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return fmt.Errorf("cannot write to the store %s (%w); earlier work is safe; "+
			"check that the disk has room and try again", s.path, err)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		// SQLite has by now made journal files that are as read-only as the store.
		return fmt.Errorf("the store %s is read-only (%w) and was not changed; "+
			"make its folder and every file in it writable, or point XDG_DATA_HOME at a writable copy", s.path, err)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another process is holding the store %s (%w); "+
			"earlier work is safe; try again when it has finished", s.path, err)
	}
	return fmt.Errorf("the store %s: %w", s.path, err)
}

func (s *Store) damaged(cause error) error {
	return fmt.Errorf("the store %s %w (%w) and was left as it is; close other windows, then run "+
		"`gh grippy doctor --rescue`, which sets it aside and copies what can be read into a new one", s.path, errDamaged, cause)
}

func isOrphan(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code() == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
}
