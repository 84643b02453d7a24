package store

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// fixture makes a store in an earlier or the present format, and runs more
// statements on it as it is.
func fixture(t *testing.T, format int, more string, args ...any) (dir string) {
	t.Helper()
	dir = t.TempDir()
	db := must(sql.Open("sqlite", filepath.Join(dir, FileName)))
	defer db.Close()
	must(db.Exec(string(must(os.ReadFile(fmt.Sprintf("../scenario/testdata/store-v%d.sql", format))))))
	must(db.Exec(more, args...))
	return dir
}

// usersWork is every row that no collection may touch.
func usersWork(t *testing.T, s *Store) []string {
	t.Helper()
	return must(Get(t.Context(), s, View{}, func(tx *Tx) ([]string, error) {
		return all(tx, scalar[string], `SELECT data FROM findings UNION ALL SELECT data FROM trackings
			UNION ALL SELECT data FROM drafts UNION ALL SELECT data FROM actions
			UNION ALL SELECT data FROM rounds UNION ALL SELECT data FROM documents ORDER BY 1`)
	}))
}

func hasItsCode(t *testing.T, s *Store, blobs int) {
	t.Helper()
	ids := must(Get(t.Context(), s, View{}, func(tx *Tx) ([]string, error) { return all(tx, scalar[string], "SELECT id FROM blobs") }))
	if len(ids) != blobs {
		t.Errorf("%d blobs are there, want %d", len(ids), blobs)
	}
	for _, id := range ids {
		if got := diff.BlobID(must(s.Blob(t.Context(), id))); got != id {
			t.Errorf("blob %s reads as %s", id, got)
		}
	}
}

func TestAStoreOfTheFirstReleaseShrinksAndLosesNothingNeeded(t *testing.T) {
	// One megabyte is needed and can be compressed. Another belongs to a snapshot
	// of another record that nothing names.
	const more = `
		INSERT INTO records VALUES (2, '', 0);
		INSERT INTO snapshots VALUES (9, 2, 'dead', '', '', 1);
		INSERT INTO snapshot_files VALUES (9, 0, 'a', '', 'added', 0, 1, 0, '', '', '', 'unneeded', '', ''),
			(3, 1, 'b', '', 'added', 0, 1, 0, '', '', '', ?1, '', '');
		INSERT INTO blobs VALUES ('unneeded', randomblob(1000000)), (?1, zeroblob(1000000))`
	for name, shrink := range map[string]func(*Store) error{
		"at a sync": func(s *Store) error { return s.Collect(t.Context(), View{Record: 1}) },
		"at forget": func(s *Store) error { return s.Forget(t.Context(), View{Record: 2}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, fixture(t, 1, more, diff.BlobID(make([]byte, 1_000_000))))
			before := usersWork(t, s)

			must(0, shrink(s))

			hasItsCode(t, s, 9)
			if difference := cmp.Diff(before, usersWork(t, s)); difference != "" {
				t.Error(difference)
			}
			must(0, s.Check(t.Context()))
			if !must(s.shrinksItself(t.Context())) {
				t.Error("it will not give space back later")
			}
			s.Close()
			if s.Size() > 300_000 {
				t.Errorf("it still takes %d bytes", s.Size())
			}
		})
	}
}

func TestEveryEncodingOfTheSecondFormatIsRead(t *testing.T) {
	s := open(t, fixture(t, 2, "SELECT 1"))
	encodings := must(Get(t.Context(), s, View{}, func(tx *Tx) ([]string, error) {
		return all(tx, scalar[string], "SELECT DISTINCT encoding FROM blobs ORDER BY 1")
	}))
	if difference := cmp.Diff([]string{omittedEncoding, rawEncoding, zlibEncoding}, encodings); difference != "" {
		t.Error(difference)
	}
	hasItsCode(t, s, 10)
}

func TestADamagedStoreOfTheFirstReleaseIsRescuedWithItsCode(t *testing.T) {
	dir := fixture(t, 1, "INSERT INTO cache VALUES ('last', 1, 0, 0, randomblob(50000))")
	path := filepath.Join(dir, FileName)
	must(0, os.Truncate(path, must(os.Stat(path)).Size()-8192))

	if rescued := must(Rescue(t.Context(), dir)); rescued.Findings != 7 {
		t.Errorf("the rescue said %+v", rescued)
	}
	hasItsCode(t, open(t, dir), 8)
}
