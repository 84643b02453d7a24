package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Snapshot is a kept change. Its files are listed with their counts, and
// Hunks loads the rest of each.
type Snapshot struct {
	Key    string
	Change model.Change

	hunkBlobs []string
}

type snapshotFile struct {
	model.File
	hunksBlob string
}

const snapshotFileColumns = `path, old_path, status, is_binary, additions, deletions,
	old_mode, new_mode, old_blob, new_blob, hunks_blob, unavailable`

func snapshotFileFields(f *snapshotFile) []any {
	return []any{&f.Path, &f.OldPath, &f.Status, &f.Binary, &f.Additions, &f.Deletions,
		&f.OldMode, &f.NewMode, &f.OldBlob, &f.NewBlob, &f.hunksBlob, &f.Unavailable}
}

// Snapshot returns the record's snapshot with this key, or ErrNotFound.
func (s *Store) Snapshot(ctx context.Context, view View, key string) (Snapshot, error) {
	return Get(ctx, s, view, func(tx *Tx) (Snapshot, error) {
		var id int64
		fields := func(s *Snapshot) []any { return []any{&id, &s.Key, &s.Change.Base, &s.Change.Head} }
		snapshot, err := one(tx, fields, "SELECT id, key, base, head FROM snapshots WHERE record_id = ? AND key = ? AND complete", view.Record, key)
		if err != nil {
			return snapshot, err
		}
		files, err := all(tx, snapshotFileFields, "SELECT "+snapshotFileColumns+" FROM snapshot_files WHERE snapshot_id = ? ORDER BY position", id)
		for _, f := range files {
			snapshot.Change.Files = append(snapshot.Change.Files, f.File)
			snapshot.hunkBlobs = append(snapshot.hunkBlobs, f.hunksBlob)
		}
		return snapshot, err
	})
}

// Stream calls each with every file of a snapshot, hunks included, in order.
func (s *Store) Stream(ctx context.Context, snapshot Snapshot, each func(model.File) error) error {
	return s.Read(ctx, View{}, func(tx *Tx) error {
		for i, file := range snapshot.Change.Files {
			text, err := tx.blob(snapshot.hunkBlobs[i])
			if err == nil {
				file.Hunks, err = scan.Hunks(string(text)) // they may come from a saved patch
			}
			if err != nil {
				return fmt.Errorf("read the stored change to %s: %w", file.Path, err)
			}
			if err := each(file); err != nil {
				return err
			}
		}
		return nil
	})
}

// A ContentFunc gives a changed file's contents on one side. It returns
// ErrNotFound for contents that cannot be had or are not worth keeping.
type ContentFunc func(model.File, model.Side) ([]byte, error)

// Keep stores a loaded change under its key, with both sides of its text files.
// It asks only for contents that the store lacks, and holds no lock meanwhile.
// If it is cut short, the next call carries on. Hold the key first, or another
// process may collect the snapshot before anything names it.
func (s *Store) Keep(ctx context.Context, view View, key string, change model.Change, content ContentFunc) error {
	kept, err := Get(ctx, s, view, func(tx *Tx) (bool, error) {
		return one(tx, scalar[bool], "SELECT EXISTS (SELECT 1 FROM snapshots WHERE record_id = ? AND key = ? AND complete)", view.Record, key)
	})
	if err != nil || kept {
		return err
	}
	// The rows go first: Forget and Collect delete the blobs that no row refers to.
	files := make([]snapshotFile, len(change.Files))
	for i, f := range change.Files {
		files[i] = snapshotFile{f, diff.BlobID(diff.FormatHunks(f.Hunks))}
	}
	var missing map[string]bool
	err = s.Update(ctx, View{}, func(tx *Tx) (err error) {
		missing, err = tx.In(view).listSnapshot(key, change, files)
		return err
	})
	if err != nil {
		return err
	}

	batch := blobBatch{store: s, statement: "INSERT OR IGNORE INTO blobs (id, data, encoding, source) VALUES (?, coalesce(?, x''), ?, ?)"}
	for _, f := range files {
		if err := addMissingBlobs(&batch, missing, f, content); err != nil {
			return err
		}
		if err := batch.writeIfFull(ctx); err != nil {
			return err
		}
	}
	return s.Update(ctx, View{}, func(tx *Tx) error {
		if err := batch.write(tx); err != nil {
			return err
		}
		return tx.exec("UPDATE snapshots SET complete = 1 WHERE record_id = ? AND key = ?", view.Record, key)
	})
}

// listSnapshot writes a snapshot's rows and returns the blobs that it lacks.
func (t *Tx) listSnapshot(key string, change model.Change, files []snapshotFile) (map[string]bool, error) {
	id, err := one(t, scalar[int64], `INSERT INTO snapshots (record_id, key, base, head) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET key = key RETURNING id`, t.view.Record, key, change.Base, change.Head)
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		err := t.exec("INSERT OR REPLACE INTO snapshot_files (snapshot_id, position, "+snapshotFileColumns+
			") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", append([]any{id, i}, snapshotFileFields(&f)...)...)
		if err != nil {
			return nil, err
		}
	}
	ids, err := all(t, scalar[string], `SELECT blob FROM (
		SELECT old_blob AS blob FROM snapshot_files WHERE snapshot_id = ?1 AND NOT is_binary UNION
		SELECT new_blob FROM snapshot_files WHERE snapshot_id = ?1 AND NOT is_binary UNION
		SELECT hunks_blob FROM snapshot_files WHERE snapshot_id = ?1)
		WHERE blob != '' AND NOT EXISTS (SELECT 1 FROM blobs WHERE id = blob)`, id)
	missing := make(map[string]bool, len(ids))
	for _, id := range ids {
		missing[id] = true
	}
	return missing, err
}

// addMissingBlobs adds a file's missing blobs to a batch, and strikes them off.
func addMissingBlobs(batch *blobBatch, missing map[string]bool, f snapshotFile, content ContentFunc) error {
	var added []byte
	for _, side := range []model.Side{model.Left, model.Right} {
		id := f.Blob(side)
		if !missing[id] {
			continue
		}
		text, err := content(f.File, side)
		if errors.Is(err, ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		delete(missing, id)
		batch.add(encodeBlob(id, text))
		if f.Status == model.Added {
			added = text
		}
	}
	if !missing[f.hunksBlob] {
		return nil
	}
	delete(missing, f.hunksBlob)
	text := diff.FormatHunks(f.Hunks)
	hunks := encodeBlob(f.hunksBlob, text)
	const worthOmitting = 64 << 10
	if len(added) >= worthOmitting && bytes.Equal(text, hunksAdding(added)) {
		hunks.source = sql.NullString{String: f.NewBlob, Valid: true}
	}
	batch.add(hunks)
	return nil
}
