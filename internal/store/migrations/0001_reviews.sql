-- +goose Up

-- Every data column holds a value of package model as JSON.

-- A record holds one change's findings and decisions.
CREATE TABLE records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    repository TEXT NOT NULL,
    -- Rises with every write, so that other windows notice.
    revision   INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX records_by_repository ON records (repository);

-- The names by which a record is found.
CREATE TABLE aliases (
    repository TEXT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    record_id  INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (repository, kind, name)
) WITHOUT ROWID;
CREATE INDEX aliases_by_record ON aliases (record_id);

-- A view is one way of looking at a record: its pull request, the working tree
-- and so on. Anchors, statuses and rounds belong to a view.
CREATE TABLE views (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    snapshot  TEXT NOT NULL DEFAULT '', -- the key of the snapshot last synced
    seen      TEXT NOT NULL DEFAULT '', -- and of the one last shown to the user
    used_at   INTEGER NOT NULL DEFAULT 0, -- Unix nanoseconds
    UNIQUE (record_id, kind)
);

CREATE TABLE rounds (
    view_id INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (view_id, number)
) WITHOUT ROWID;

CREATE TABLE findings (
    position  INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    uid       TEXT NOT NULL,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    UNIQUE (record_id, uid)
);

-- Where a finding stands in a view.
CREATE TABLE trackings (
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL,
    PRIMARY KEY (view_id, finding_id)
);
CREATE INDEX trackings_by_finding ON trackings (finding_id);

CREATE TABLE drafts (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    view_id  INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    data     TEXT NOT NULL
);
CREATE INDEX drafts_by_view ON drafts (view_id);

-- Writes to existing threads, queued or sent.
CREATE TABLE actions (
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    uid        TEXT NOT NULL UNIQUE,
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL
);
CREATE INDEX actions_by_view ON actions (view_id);
CREATE INDEX actions_by_finding ON actions (finding_id);

-- A snapshot is a change as a view showed it, kept so that nothing depends on
-- commits that may vanish.
CREATE TABLE snapshots (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    key       TEXT NOT NULL,
    base      TEXT NOT NULL,
    head      TEXT NOT NULL,
    complete  INTEGER NOT NULL DEFAULT 0, -- set once all its blobs are stored
    UNIQUE (record_id, key)
);

CREATE TABLE snapshot_files (
    snapshot_id INTEGER NOT NULL REFERENCES snapshots ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    path        TEXT NOT NULL,
    old_path    TEXT NOT NULL,
    status      TEXT NOT NULL,
    is_binary   INTEGER NOT NULL,
    additions   INTEGER NOT NULL,
    deletions   INTEGER NOT NULL,
    old_mode    TEXT NOT NULL,
    new_mode    TEXT NOT NULL,
    old_blob    TEXT NOT NULL,
    new_blob    TEXT NOT NULL,
    hunks_blob  TEXT NOT NULL, -- the file's hunks in unified form
    unavailable TEXT NOT NULL,
    PRIMARY KEY (snapshot_id, position)
) WITHOUT ROWID;

-- Contents by git blob id, shared between snapshots.
CREATE TABLE blobs (
    id      TEXT PRIMARY KEY,
    content BLOB NOT NULL
);

-- Small named values of a view, a record, a repository or the whole store.
CREATE TABLE documents (
    scope     TEXT NOT NULL,
    name      TEXT NOT NULL,
    record_id INTEGER REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    PRIMARY KEY (scope, name)
);
CREATE INDEX documents_by_record ON documents (record_id);

-- Answers that can be had again, such as a model's. The least used go first.
CREATE TABLE cache (
    key       TEXT PRIMARY KEY,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    used_at   INTEGER NOT NULL,
    size      INTEGER NOT NULL,
    value     BLOB NOT NULL
);
CREATE INDEX cache_by_use ON cache (used_at, size);
CREATE INDEX cache_by_record ON cache (record_id);
