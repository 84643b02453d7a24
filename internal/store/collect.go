package store

import (
	"context"
	"errors"
	"slices"
)

// Collect drops the snapshots of the view's record that nothing names or holds,
// with the code that only they needed, and gives the space back. It touches
// nothing that the user wrote or decided.
func (s *Store) Collect(ctx context.Context, view View) error {
	if err := s.compactOnce(ctx); err != nil {
		return err
	}
	return s.dropSnapshots(ctx, view.Record)
}

// everyRecord stands for all records where one is asked for.
const everyRecord = 0

// selectUnneeded finds the snapshots whose key is nowhere in their record. It
// searches the JSON as text, so that a field added later counts too.
const selectUnneeded = `SELECT id, record_id, key FROM snapshots AS s WHERE ?1 IN (0, record_id)
	AND NOT EXISTS (SELECT 1 FROM views WHERE record_id = s.record_id AND s.key IN (snapshot, seen))
	AND NOT EXISTS (SELECT 1 FROM documents WHERE record_id = s.record_id AND instr(data, s.key))
	AND NOT EXISTS (SELECT 1 FROM views AS v WHERE record_id = s.record_id AND (
		EXISTS (SELECT 1 FROM rounds WHERE view_id = v.id AND instr(data, s.key)) OR
		EXISTS (SELECT 1 FROM drafts WHERE view_id = v.id AND instr(data, s.key)) OR
		EXISTS (SELECT 1 FROM trackings WHERE view_id = v.id AND instr(data, s.key))))`

// selectRepeatedHunks finds the hunks that only repeat a file's contents. Those
// of a view's current snapshot are left out, since opening it reads them all.
const selectRepeatedHunks = `SELECT id FROM blobs AS hunks INDEXED BY blobs_with_source
	WHERE source IS NOT NULL AND encoding != 'omitted'
	AND EXISTS (SELECT 1 FROM blobs WHERE id = hunks.source)
	AND id NOT IN (SELECT hunks_blob FROM snapshot_files WHERE snapshot_id IN (
		SELECT snapshots.id FROM views JOIN snapshots ON snapshots.record_id = views.record_id AND key = snapshot))`

type snapshotRow struct {
	id, record int64
	key        string
}

// garbage is what a collection can remove, holds aside.
type garbage struct {
	snapshots     []snapshotRow
	repeatedHunks []string
}

func (t *Tx) garbage(record int64) (garbage, error) {
	fields := func(r *snapshotRow) []any { return []any{&r.id, &r.record, &r.key} }
	snapshots, err := all(t, fields, selectUnneeded, record)
	if err != nil {
		return garbage{}, err
	}
	hunks, err := all(t, scalar[string], selectRepeatedHunks)
	return garbage{snapshots, hunks}, err
}

func (s *Store) dropSnapshots(ctx context.Context, record int64) error {
	// A first look keeps the usual case, with nothing to drop, free of locks.
	found, err := Get(ctx, s, View{}, func(tx *Tx) (garbage, error) { return tx.garbage(record) })
	if err != nil || len(found.snapshots)+len(found.repeatedHunks) == 0 {
		return err
	}
	unlock, err := s.Lock(ctx, collectLock)
	if err != nil {
		return err
	}
	defer unlock()
	held, err := s.liveHolds()
	if err != nil {
		return err
	}
	err = s.Update(ctx, View{}, func(tx *Tx) error {
		found, err := tx.garbage(record)
		if err != nil {
			return err
		}
		found.snapshots = slices.DeleteFunc(found.snapshots, func(r snapshotRow) bool { return held[holdName(r.record, r.key)] })
		return tx.drop(found)
	})
	if err != nil {
		return err
	}
	return s.foldJournal(ctx)
}

func (t *Tx) drop(found garbage) error {
	for _, id := range found.repeatedHunks {
		if err := t.exec("UPDATE blobs SET data = x'', encoding = ? WHERE id = ?", omittedEncoding, id); err != nil {
			return err
		}
	}
	if len(found.snapshots) == 0 {
		return nil
	}
	for _, snapshot := range found.snapshots {
		if err := t.exec("DELETE FROM snapshots WHERE id = ?", snapshot.id); err != nil {
			return err
		}
	}
	return t.dropUnusedBlobs()
}

func (t *Tx) dropUnusedBlobs() error {
	return t.exec(`DELETE FROM blobs WHERE id IN (SELECT id FROM blobs
		EXCEPT SELECT old_blob FROM snapshot_files
		EXCEPT SELECT new_blob FROM snapshot_files
		EXCEPT SELECT hunks_blob FROM snapshot_files
		EXCEPT SELECT source FROM blobs INDEXED BY blobs_with_source
			WHERE source IS NOT NULL AND id IN (SELECT hunks_blob FROM snapshot_files))`)
}

// foldJournal is when the file shrinks. It does not wait for readers, and what
// they keep it from is done at a later write.
func (s *Store) foldJournal(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)")
	return s.explain(err)
}

// compactOnce rebuilds a store that the first release made, which neither
// compressed code nor gave space back. If it is cut short, the next call carries on.
func (s *Store) compactOnce(ctx context.Context) error {
	if done, err := s.shrinksItself(ctx); err != nil || done {
		return err
	}
	unlock, err := s.Lock(ctx, "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	if done, err := s.shrinksItself(ctx); err != nil || done {
		return err
	}
	if err := s.dropSnapshots(ctx, everyRecord); err != nil {
		return err
	}
	if err := s.compressRawBlobs(ctx); err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA auto_vacuum = FULL; VACUUM"); err != nil {
		return s.explain(err)
	}
	return s.foldJournal(ctx)
}

func (s *Store) shrinksItself(ctx context.Context) (bool, error) {
	return Get(ctx, s, View{}, func(tx *Tx) (bool, error) {
		return one(tx, scalar[bool], "SELECT auto_vacuum != 0 FROM pragma_auto_vacuum")
	})
}

func (s *Store) compressRawBlobs(ctx context.Context) error {
	ids, err := Get(ctx, s, View{}, func(tx *Tx) ([]string, error) {
		return all(tx, scalar[string], "SELECT id FROM blobs WHERE encoding = ?", rawEncoding)
	})
	if err != nil {
		return err
	}
	batch := blobBatch{store: s, statement: "UPDATE blobs SET data = ?2, encoding = ?3, source = ?4 WHERE id = ?1"}
	for _, id := range ids {
		content, err := s.Blob(ctx, id)
		if errors.Is(err, ErrNotFound) {
			continue // another process has forgotten it
		} else if err != nil {
			return err
		}
		if blob := encodeBlob(id, content); blob.encoding != rawEncoding {
			batch.add(blob)
		}
		if err := batch.writeIfFull(ctx); err != nil {
			return err
		}
	}
	return s.Update(ctx, View{}, batch.write)
}
