-- A store in the second format, with an agent's words, a general comment and a reaction. Never rewrite this file.
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE actions (
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    uid        TEXT NOT NULL UNIQUE,
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL
);
CREATE TABLE aliases (
    repository TEXT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    record_id  INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (repository, kind, name)
) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('github.com/acme/shop','branch','topic-1',1);
INSERT INTO "aliases" VALUES('github.com/acme/shop','pull_request','1',1);
CREATE TABLE blobs (
    id      TEXT PRIMARY KEY,
    data BLOB NOT NULL
, encoding TEXT NOT NULL DEFAULT 'raw', source TEXT);
INSERT INTO "blobs" VALUES('627c643522b3a9d9490bcadbfbea4093d6463919',X'66756E632072657472792829207B0A09726573702C20657272203A3D2073656E6428290A09646566657220726573702E436C6F736528290A09636865636B28657272290A7D0A','raw',NULL);
INSERT INTO "blobs" VALUES('b9d35ec9504d312bb1319d919a6ba95ad545516b',X'4040202D302C30202B312C352040400A2B66756E632072657472792829207B0A2B09726573702C20657272203A3D2073656E6428290A2B09646566657220726573702E436C6F736528290A2B09636865636B28657272290A2B7D0A','raw',NULL);
CREATE TABLE cache (
    key       TEXT PRIMARY KEY,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    used_at   INTEGER NOT NULL,
    size      INTEGER NOT NULL,
    value     BLOB NOT NULL
);
CREATE TABLE documents (
    scope     TEXT NOT NULL,
    name      TEXT NOT NULL,
    record_id INTEGER REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    PRIMARY KEY (scope, name)
);
INSERT INTO "documents" VALUES('view 1','base',1,'{"base":"a4def2f21ab2aca73c78d6a94ab61bbd6076e9e1","head":"b7c06121f67daa51543917e1143ded6dac21c728","snapshot":"73e6d0c70122855e4ec4d3a5089f4b79","rules":{},"complete":true}');
INSERT INTO "documents" VALUES('view 1','sighting',1,'{"head":"b7c06121f67daa51543917e1143ded6dac21c728","base_branch":"main"}');
INSERT INTO "documents" VALUES('record 1','messages',1,'[{"uid":"ccdxpmr7rscovklq2ksg","body":"Thanks for this."},{"uid":"3bzbs7ijntmqimikjemg","reaction":"hooray","comment_id":"PRRC_4294967300","author":"other"}]');
INSERT INTO "documents" VALUES('record 1','review_requests',1,'[{"uid":"vcziu7ku7j3x6fpw63pi","reviewer":"other","reviewer_id":"U_other"}]');
INSERT INTO "documents" VALUES('view 1','sync',1,'{"opened":"2026-12-31T08:33:38.265307223Z","head":"b7c06121f67daa51543917e1143ded6dac21c728","names_checked":"73e6d0c70122855e4ec4d3a5089f4b79"}');
INSERT INTO "documents" VALUES('record 1','pull_request',1,'{"ref":{"repository":{"host":"github.com","owner":"acme","name":"shop"},"number":1},"id":"PR_4294967297","url":"https://github.com/acme/shop/pull/1","title":"Retry","body":"","author":"author","mine":false,"state":"OPEN","base_branch":"main","head_branch":"topic-1","head_repository":{"host":"github.com","owner":"acme","name":"shop"},"base":"a4def2f21ab2aca73c78d6a94ab61bbd6076e9e1","head":"b7c06121f67daa51543917e1143ded6dac21c728","changed_files":1,"additions":5,"commits":[{"id":"b7c06121f67daa51543917e1143ded6dac21c728","author":"author","date":"2026-12-31T08:33:25Z","subject":"Retry"}],"reviews":[{"id":"PRR_4294967298","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967298","author":"other","body":"","created_at":"2026-12-31T08:33:36.817592538Z","state":"COMMENTED","commit":"b7c06121f67daa51543917e1143ded6dac21c728","submitted_at":"2026-12-31T08:33:36.823977531Z","reviewer_id":"U_other"}],"standing":{"state":"OPEN","head":"b7c06121f67daa51543917e1143ded6dac21c728","base_branch":"main","mergeable":true,"ready":true,"methods":["merge","squash","rebase"],"no_auto_merge":true},"fetched_at":"2026-12-31T08:33:38.609522648Z"}');
INSERT INTO "documents" VALUES('view 1','outbox',1,'{"id":"3qkdpa5y4zbdvdq5w4sy"}');
CREATE TABLE drafts (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    view_id  INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    data     TEXT NOT NULL
);
CREATE TABLE findings (
    position  INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    uid       TEXT NOT NULL,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    UNIQUE (record_id, uid)
);
INSERT INTO "findings" VALUES(1,'prw5wh','c54bc0746d766f8d64a2',1,'{"source":"thread","origin":"other","created_at":"2026-12-31T08:33:36.82397407Z","body":"Is the name clear?","decision":"proposed","thread":{"id":"PRRT_4294967299","url":"https://github.com/acme/shop/pull/1#discussion_r4294967300","path":"retry.go","side":"RIGHT","line":2,"original_commit":"b7c06121f67daa51543917e1143ded6dac21c728","original_line":2,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {\n+\tresp, err := send()","comments":[{"id":"PRRC_4294967300","url":"https://github.com/acme/shop/pull/1#discussion_r4294967300","author":"other","body":"Is the name clear?","created_at":"2026-12-31T08:33:36.82397407Z","review_id":"PRR_4294967298"}]}}');
INSERT INTO "findings" VALUES(3,'hk3pkh','fbasppqdqpohqq6zqsy4',1,'{"source":"human","created_at":"2026-12-31T08:33:37Z","body":"resp may be nil","decision":"accepted","local_replies":[{"agent":"claude","body":"Should it retry?","created_at":"2026-12-31T08:33:37.300371367Z"},{"agent":"claude","body":"Guarded.","created_at":"2026-12-31T08:33:37.429786718Z","claim":true}]}');
INSERT INTO "findings" VALUES(4,'v65shs','4crqte4mygsbe7iwjh5t',1,'{"source":"agent","origin":"claude","created_at":"2026-12-31T08:33:37Z","body":"Nothing tests this.","decision":"proposed"}');
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-31 08:33:36');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-31 08:33:36');
INSERT INTO "goose_db_version" VALUES(3,2,1,'2026-12-31 08:33:36');
CREATE TABLE records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    repository TEXT NOT NULL,
    -- Rises with every write, so that other windows notice.
    revision   INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "records" VALUES(1,'github.com/acme/shop',28);
CREATE TABLE rounds (
    view_id INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (view_id, number)
) WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'{"head":"b7c06121f67daa51543917e1143ded6dac21c728","snapshot":"73e6d0c70122855e4ec4d3a5089f4b79","score":0}');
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
INSERT INTO "snapshot_files" VALUES(1,0,'retry.go','','added',0,5,0,'','100644','','627c643522b3a9d9490bcadbfbea4093d6463919','b9d35ec9504d312bb1319d919a6ba95ad545516b','');
CREATE TABLE snapshots (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    key       TEXT NOT NULL,
    base      TEXT NOT NULL,
    head      TEXT NOT NULL,
    complete  INTEGER NOT NULL DEFAULT 0, -- set once all its blobs are stored
    UNIQUE (record_id, key)
);
INSERT INTO "snapshots" VALUES(1,1,'73e6d0c70122855e4ec4d3a5089f4b79','a4def2f21ab2aca73c78d6a94ab61bbd6076e9e1','b7c06121f67daa51543917e1143ded6dac21c728',1);
CREATE TABLE trackings (
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL,
    PRIMARY KEY (view_id, finding_id)
);
INSERT INTO "trackings" VALUES(1,'prw5wh','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"73e6d0c70122855e4ec4d3a5089f4b79"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"73e6d0c70122855e4ec4d3a5089f4b79"},"compared":true}');
INSERT INTO "trackings" VALUES(1,'hk3pkh','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"73e6d0c70122855e4ec4d3a5089f4b79"},"placement":"inline","status":"unverified","since_round":1,"evidence":"claude says that it is fixed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"73e6d0c70122855e4ec4d3a5089f4b79"}}');
INSERT INTO "trackings" VALUES(1,'v65shs','{"anchor":{"path":"","side":"RIGHT","start_line":0,"line":0,"snapshot":"73e6d0c70122855e4ec4d3a5089f4b79"},"placement":"change","status":"new","since_round":1,"verified":{"path":"","side":"RIGHT","start_line":0,"line":0,"snapshot":"73e6d0c70122855e4ec4d3a5089f4b79"}}');
CREATE TABLE views (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    snapshot  TEXT NOT NULL DEFAULT '', -- the key of the snapshot last synced
    seen      TEXT NOT NULL DEFAULT '', -- and of the one last shown to the user
    used_at   INTEGER NOT NULL DEFAULT 0, -- Unix nanoseconds
    UNIQUE (record_id, kind)
);
INSERT INTO "views" VALUES(1,1,'pull_request','73e6d0c70122855e4ec4d3a5089f4b79','73e6d0c70122855e4ec4d3a5089f4b79',1798706018602862934);
CREATE INDEX records_by_repository ON records (repository);
CREATE INDEX aliases_by_record ON aliases (record_id);
CREATE INDEX trackings_by_finding ON trackings (finding_id);
CREATE INDEX drafts_by_view ON drafts (view_id);
CREATE INDEX actions_by_view ON actions (view_id);
CREATE INDEX actions_by_finding ON actions (finding_id);
CREATE INDEX documents_by_record ON documents (record_id);
CREATE INDEX cache_by_use ON cache (used_at, size);
CREATE INDEX cache_by_record ON cache (record_id);
CREATE INDEX blobs_with_source ON blobs (id, source, encoding) WHERE source IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',3);
INSERT INTO "sqlite_sequence" VALUES('records',1);
INSERT INTO "sqlite_sequence" VALUES('views',3);
INSERT INTO "sqlite_sequence" VALUES('snapshots',1);
INSERT INTO "sqlite_sequence" VALUES('findings',9);
COMMIT;
