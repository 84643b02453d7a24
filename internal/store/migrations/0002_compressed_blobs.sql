-- +goose Up

-- The new name makes a window of the first release that is still open fail,
-- where it would take compressed bytes for code.
ALTER TABLE blobs RENAME COLUMN content TO data;

-- 'raw', 'zlib', or 'omitted' for hunks that are made again from their source.
ALTER TABLE blobs ADD COLUMN encoding TEXT NOT NULL DEFAULT 'raw';

-- For the hunks of a large added file, the blob with the file's contents.
ALTER TABLE blobs ADD COLUMN source TEXT;
CREATE INDEX blobs_with_source ON blobs (id, source, encoding) WHERE source IS NOT NULL;
