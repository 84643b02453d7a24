package store

import (
	"bytes"
	"compress/zlib"
	"context"
	"database/sql"
	"fmt"
	"io"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// The values of the column blobs.encoding.
const (
	rawEncoding     = "raw"
	zlibEncoding    = "zlib"
	omittedEncoding = "omitted"
)

// A storedBlob is a row of the table blobs.
type storedBlob struct {
	id       string
	data     []byte
	encoding string
	source   sql.NullString
}

// Blob returns kept contents by their git blob id, or ErrNotFound.
func (s *Store) Blob(ctx context.Context, id string) ([]byte, error) {
	return Get(ctx, s, View{}, func(tx *Tx) ([]byte, error) { return tx.blob(id) })
}

func (t *Tx) blob(id string) ([]byte, error) {
	fields := func(b *storedBlob) []any { return []any{&b.data, &b.encoding, &b.source} }
	stored, err := one(t, fields, "SELECT data, encoding, source FROM blobs WHERE id = ?", id)
	if err != nil {
		return nil, err
	}
	switch stored.encoding {
	case zlibEncoding:
		content, err := decompress(stored.data)
		if err != nil {
			return nil, fmt.Errorf("the stored code %s is damaged: %w", id, err)
		}
		return content, nil
	case omittedEncoding:
		content, err := t.blob(stored.source.String)
		return hunksAdding(content), err
	}
	return stored.data, nil
}

// hunksAdding is the hunks, in unified form, of a file that was added whole.
func hunksAdding(content []byte) []byte {
	return diff.FormatHunks(diff.Hunks(nil, content, diff.Context))
}

// A compressor takes a megabyte to set up, and a change may have thousands of files.
var compressors = sync.Pool{New: func() any {
	compressor, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only for an unknown level
	return compressor
}}

// encodeBlob compresses contents, unless that makes them no smaller.
func encodeBlob(id string, content []byte) storedBlob {
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	var compressed bytes.Buffer
	compressor.Reset(&compressed)
	_, err := compressor.Write(content)
	if err != nil || compressor.Close() != nil || compressed.Len() >= len(content) {
		return storedBlob{id: id, data: content, encoding: rawEncoding}
	}
	return storedBlob{id: id, data: compressed.Bytes(), encoding: zlibEncoding}
}

func decompress(data []byte) ([]byte, error) {
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

// batchBytes is how much code is written in one transaction. That bounds memory
// and lets a decision reach the disk in between.
const batchBytes = 1 << 20

// A blobBatch writes blobs a little at a time.
type blobBatch struct {
	store *Store
	// statement takes a blob's id, data, encoding and source.
	statement string
	blobs     []storedBlob
	size      int
}

func (b *blobBatch) add(blob storedBlob) {
	b.blobs = append(b.blobs, blob)
	b.size += len(blob.data)
}

func (b *blobBatch) writeIfFull(ctx context.Context) error {
	if b.size < batchBytes {
		return nil
	}
	return b.store.Update(ctx, View{}, b.write)
}

func (b *blobBatch) write(tx *Tx) error {
	for _, blob := range b.blobs {
		if err := tx.exec(b.statement, blob.id, blob.data, blob.encoding, blob.source); err != nil {
			return err
		}
	}
	b.blobs = nil
	b.size = 0
	return nil
}
