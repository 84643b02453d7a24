package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrate brings the schema up to date. The usual case, a current store, costs
// two small queries and no lock.
func (s *Store) migrate(ctx context.Context) error {
	migrations, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, migrations)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version

	version, err := s.version(ctx)
	if err != nil || version == latest {
		return err
	}
	if version > latest {
		return fmt.Errorf("the store %s was written by a newer gh grippy (format %d; this one reads up to %d) "+
			"and was left untouched; upgrade with `gh extension upgrade grippy`", s.path, version, latest)
	}

	unlock, err := s.Lock(ctx, "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	// Only an empty file takes auto_vacuum so; compactOnce sees to the others.
	if _, err := s.db.ExecContext(ctx, "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// version reads goose's table directly, because goose would create it.
func (s *Store) version(ctx context.Context) (version int64, err error) {
	var migrated bool
	const hasTable = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'goose_db_version')"
	if err := s.db.QueryRowContext(ctx, hasTable).Scan(&migrated); err != nil || !migrated {
		return 0, err
	}
	err = s.db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM goose_db_version").Scan(&version)
	return version, err
}
