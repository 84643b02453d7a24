-- A store as the first release wrote it. Never rewrite this file.
PRAGMA journal_mode = WAL;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO goose_db_version VALUES(1,0,1,'2026-12-25 10:32:55');
INSERT INTO goose_db_version VALUES(2,1,1,'2026-12-25 10:32:55');
CREATE TABLE records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    repository TEXT NOT NULL,
    -- Rises with every write, so that other windows notice.
    revision   INTEGER NOT NULL DEFAULT 0
);
INSERT INTO records VALUES(1,'github.com/acme/shop',72);
CREATE TABLE aliases (
    repository TEXT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    record_id  INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (repository, kind, name)
) WITHOUT ROWID;
INSERT INTO aliases VALUES('github.com/acme/shop','branch','topic-1',1);
INSERT INTO aliases VALUES('github.com/acme/shop','pull_request','1',1);
CREATE TABLE views (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    snapshot  TEXT NOT NULL DEFAULT '', -- the key of the snapshot last synced
    seen      TEXT NOT NULL DEFAULT '', -- and of the one last shown to the user
    used_at   INTEGER NOT NULL DEFAULT 0, -- Unix nanoseconds
    UNIQUE (record_id, kind)
);
INSERT INTO views VALUES(1,1,'pull_request','201ea023af336838a853e6d1e1a877c3','201ea023af336838a853e6d1e1a877c3',1798194782084273018);
INSERT INTO views VALUES(6,1,'worktree','aaa77bb378edbe73d6e0598587c9b6a6','aaa77bb378edbe73d6e0598587c9b6a6',1798194783133424405);
CREATE TABLE rounds (
    view_id INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (view_id, number)
) WITHOUT ROWID;
INSERT INTO rounds VALUES(1,1,'{"head":"9a55fec27db11a85a6bb6901311401df2eb6b83b","snapshot":"5347fda8244d06261e23c8c3e271dcc5","ended_at":"2026-12-25T10:32:58.833657489Z","score":80,"verdict":"PROVISIONAL"}');
INSERT INTO rounds VALUES(1,2,'{"head":"8db95b9b9d3f3822cd7f264a89ee6da838891fd6","snapshot":"201ea023af336838a853e6d1e1a877c3","score":0}');
INSERT INTO rounds VALUES(6,1,'{"head":"9a55fec27db11a85a6bb6901311401df2eb6b83b","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6","score":0}');
CREATE TABLE findings (
    position  INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    uid       TEXT NOT NULL,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    UNIQUE (record_id, uid)
);
INSERT INTO findings VALUES(1,'n5vq68','c54bc0746d766f8d64a2',1,'{"source":"thread","origin":"author","created_at":"2026-12-25T10:32:55.383391527Z","body":"Is the name clear?","decision":"proposed","thread":{"id":"PRRT_4294967299","url":"https://github.com/acme/shop/pull/1#discussion_r4294967300","path":"retry.go","side":"RIGHT","line":2,"original_commit":"9a55fec27db11a85a6bb6901311401df2eb6b83b","original_line":1,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {","comments":[{"id":"PRRC_4294967300","url":"https://github.com/acme/shop/pull/1#discussion_r4294967300","author":"author","body":"Is the name clear?","created_at":"2026-12-25T10:32:55.383391527Z","review_id":"PRR_4294967298"}]}}');
INSERT INTO findings VALUES(3,'th2668','roeuun2cdubicnabyj2r',1,'{"source":"model","origin":"coder:7b","created_at":"2026-12-25T10:32:56Z","title":"send has no timeout","body":"About `resp, err := send()`.","severity":"medium","category":"correctness","decision":"accepted","posting":{"comment_id":"PRRC_4294967303","url":"https://github.com/acme/shop/pull/1#discussion_r4294967303","round":1,"head":"9a55fec27db11a85a6bb6901311401df2eb6b83b"},"thread":{"id":"PRRT_4294967302","url":"https://github.com/acme/shop/pull/1#discussion_r4294967303","path":"retry.go","side":"RIGHT","line":3,"original_commit":"9a55fec27db11a85a6bb6901311401df2eb6b83b","original_line":2,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {\n+\tresp, err := send()","comments":[{"id":"PRRC_4294967303","url":"https://github.com/acme/shop/pull/1#discussion_r4294967303","author":"reviewer","mine":true,"body":"🟡 **MEDIUM** · correctness\n\n#### send has no timeout\n\nAbout `resp, err := send()`.\n\n\u003csub\u003egh grippy · th2668 · round 1 · found by `coder:7b`\u003c/sub\u003e\n\n\u003c!-- gh-grippy:v1 finding eyJzdW0iOiI4MzIxYWU0ZGQyNzgiLCJ1aWQiOiJyb2V1dW4yY2R1YmljbmFieWoyciIsImZpbmRpbmciOnsic291cmNlIjoibW9kZWwiLCJvcmlnaW4iOiJjb2Rlcjo3YiIsInNldmVyaXR5IjoibWVkaXVtIiwiY2F0ZWdvcnkiOiJjb3JyZWN0bmVzcyIsImhlYWQiOiI5YTU1ZmVjMjdkYjExYTg1YTZiYjY5MDEzMTE0MDFkZjJlYjZiODNiIiwicGF0aCI6InJldHJ5LmdvIiwic2lkZSI6IlJJR0hUIiwic3RhcnQiOjIsImxpbmUiOjIsInBsYWNlbWVudCI6ImlubGluZSIsInNpbmNlIjoxLCJyb3VuZCI6MSwic3RhdHVzIjoibmV3IiwidGl0bGVkIjp0cnVlfX0 --\u003e","created_at":"2026-12-25T10:32:58.79152981Z","review_id":"PRR_4294967301"},{"id":"PRRC_4294967308","url":"https://github.com/acme/shop/pull/1#discussion_r4294967308","author":"author","body":"The client has one.","created_at":"2026-12-25T10:32:58.939225733Z","review_id":"PRR_4294967307"}]}}');
INSERT INTO findings VALUES(4,'rmh5qp','c4vg4zykvrjrvbsa24ja',1,'{"source":"model","origin":"coder:7b","created_at":"2026-12-25T10:32:56Z","title":"resp is nil when sending fails","body":"Close is deferred before err is checked.","versions":[{"title":"resp is nil when sending fails","body":"About `defer resp.Close()`."}],"severity":"high","category":"correctness","decision":"accepted","posting":{"comment_id":"PRRC_4294967305","url":"https://github.com/acme/shop/pull/1#discussion_r4294967305","round":1,"head":"9a55fec27db11a85a6bb6901311401df2eb6b83b"},"thread":{"id":"PRRT_4294967304","url":"https://github.com/acme/shop/pull/1#discussion_r4294967305","path":"retry.go","side":"RIGHT","outdated":true,"original_commit":"9a55fec27db11a85a6bb6901311401df2eb6b83b","original_line":3,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {\n+\tresp, err := send()\n+\tdefer resp.Close()","comments":[{"id":"PRRC_4294967305","url":"https://github.com/acme/shop/pull/1#discussion_r4294967305","author":"reviewer","mine":true,"body":"🟠 **HIGH** · correctness\n\n#### resp is nil when sending fails\n\nClose is deferred before err is checked.\n\n\u003csub\u003egh grippy · rmh5qp · round 1 · found by `coder:7b`\u003c/sub\u003e\n\n\u003c!-- gh-grippy:v1 finding eyJzdW0iOiI2YTJiMTFjY2I0M2QiLCJ1aWQiOiJjNHZnNHp5a3ZyanJ2YnNhMjRqYSIsImZpbmRpbmciOnsic291cmNlIjoibW9kZWwiLCJvcmlnaW4iOiJjb2Rlcjo3YiIsInNldmVyaXR5IjoiaGlnaCIsImNhdGVnb3J5IjoiY29ycmVjdG5lc3MiLCJoZWFkIjoiOWE1NWZlYzI3ZGIxMWE4NWE2YmI2OTAxMzExNDAxZGYyZWI2YjgzYiIsInBhdGgiOiJyZXRyeS5nbyIsInNpZGUiOiJSSUdIVCIsInN0YXJ0IjozLCJsaW5lIjozLCJwbGFjZW1lbnQiOiJpbmxpbmUiLCJzaW5jZSI6MSwicm91bmQiOjEsInN0YXR1cyI6Im5ldyIsInRpdGxlZCI6dHJ1ZX19 --\u003e","created_at":"2026-12-25T10:32:58.791534457Z","review_id":"PRR_4294967301"}]}}');
INSERT INTO findings VALUES(5,'g4mqrj','rgyetza537bkegb4athw',1,'{"source":"model","origin":"coder:7b","created_at":"2026-12-25T10:32:56Z","title":"the error is swallowed","body":"About `check(err)`.","severity":"medium","category":"correctness","decision":"rejected","reason":"check panics"}');
INSERT INTO findings VALUES(24,'jncrrr','vjzmewhrfcnhfqq72l5s',1,'{"source":"human","created_at":"2026-12-25T10:33:00Z","body":"Say how often.","suggestion":"// retry sends one more time.","severity":"low","decision":"accepted"}');
INSERT INTO findings VALUES(25,'qz9m7d','67rquu3zv273miv5k6lk',1,'{"source":"human","created_at":"2026-12-25T10:33:01Z","body":"Cover this","verb":"test","decision":"accepted"}');
INSERT INTO findings VALUES(42,'j6wdq4','gwk6hfgb2if32k2ufzrp',1,'{"source":"human","created_at":"2026-12-25T10:33:03Z","body":"A note to myself.","decision":"accepted","private":true}');
CREATE TABLE trackings (
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL,
    PRIMARY KEY (view_id, finding_id)
);
INSERT INTO trackings VALUES(1,'n5vq68','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["// retry sends once more."],"text":["func retry() {"],"after":["\tresp, err := send()","\tcheck(err)","\tdefer resp.Close()","}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"inline","status":"unverified","since_round":1,"pushes":1,"evidence":"Its function changed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["func retry() {"],"after":["\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"5347fda8244d06261e23c8c3e271dcc5"},"compared":true}');
INSERT INTO trackings VALUES(1,'th2668','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["// retry sends once more.","func retry() {"],"text":["\tresp, err := send()"],"after":["\tcheck(err)","\tdefer resp.Close()","}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"inline","status":"unverified","since_round":1,"pushes":1,"evidence":"Its function changed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"5347fda8244d06261e23c8c3e271dcc5"},"compared":true}');
INSERT INTO trackings VALUES(1,'rmh5qp','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":5,"line":5,"before":["// retry sends once more.","func retry() {","\tresp, err := send()","\tcheck(err)"],"text":["\tdefer resp.Close()"],"after":["}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"inline","status":"addressed","since_round":1,"closed_round":2,"pushes":1,"evidence":"You marked it as addressed.","verified":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"5347fda8244d06261e23c8c3e271dcc5"},"compared":true,"marked":{"status":"addressed","evidence":"You marked it as addressed.","code":"1p5o0wad3a8c7"}}');
INSERT INTO trackings VALUES(1,'g4mqrj','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["// retry sends once more.","func retry() {","\tresp, err := send()"],"text":["\tcheck(err)"],"after":["\tdefer resp.Close()","}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"inline","status":"unverified","since_round":1,"pushes":1,"evidence":"Its function changed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()"],"text":["\tcheck(err)"],"after":["}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"5347fda8244d06261e23c8c3e271dcc5"},"compared":true}');
INSERT INTO trackings VALUES(1,'jncrrr','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["// retry sends once more."],"after":["func retry() {","\tresp, err := send()","\tcheck(err)","\tdefer resp.Close()","}"],"scope":"brchk2ghr4j0","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"inline","status":"new","since_round":2,"verified":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["// retry sends once more."],"after":["func retry() {","\tresp, err := send()","\tcheck(err)","\tdefer resp.Close()","}"],"scope":"brchk2ghr4j0","snapshot":"201ea023af336838a853e6d1e1a877c3"}}');
INSERT INTO trackings VALUES(1,'qz9m7d','{"anchor":{"path":"NOTES","side":"RIGHT","start_line":1,"line":1,"text":["Retries are safe."],"scope":"1gehmndhob5ru","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"inline","status":"new","since_round":2,"verified":{"path":"NOTES","side":"RIGHT","start_line":1,"line":1,"text":["Retries are safe."],"scope":"1gehmndhob5ru","snapshot":"201ea023af336838a853e6d1e1a877c3"}}');
INSERT INTO trackings VALUES(6,'n5vq68','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["func retry() {"],"after":["\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["func retry() {"],"after":["\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"}}');
INSERT INTO trackings VALUES(6,'th2668','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"},"placement":"inline","status":"unverified","since_round":1,"evidence":"author answered, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"}}');
INSERT INTO trackings VALUES(6,'rmh5qp','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"},"marked":{"status":"addressed","evidence":"You marked it as addressed.","code":"1p5o0wad3a8c7"}}');
INSERT INTO trackings VALUES(6,'g4mqrj','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()"],"text":["\tcheck(err)"],"after":["}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()"],"text":["\tcheck(err)"],"after":["}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"}}');
INSERT INTO trackings VALUES(6,'j6wdq4','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":6,"line":6,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}"],"text":["// local"],"scope":"a3gxotbonsmq","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":6,"line":6,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}"],"text":["// local"],"scope":"a3gxotbonsmq","snapshot":"aaa77bb378edbe73d6e0598587c9b6a6"}}');
CREATE TABLE drafts (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    view_id  INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    data     TEXT NOT NULL
);
INSERT INTO drafts VALUES(1,'6bjibld7jstpfizljfnp',1,'{"revision":2,"kind":"comment","anchor":{"path":"NOTES","side":"RIGHT","start_line":0,"line":0,"scope":"3vtky8d15ghhn","snapshot":"201ea023af336838a853e6d1e1a877c3"},"placement":"file","body":"Half a thought"}');
CREATE TABLE actions (
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    uid        TEXT NOT NULL UNIQUE,
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL
);
INSERT INTO actions VALUES(1,'fw4w52mp6on3rkleunxj',1,'rmh5qp','{"kind":"reply","body":"This is fixed.","status":"addressed","round":2,"occasion":"reply addressed 2jy0kt21ayhfl","decision":"proposed"}');
INSERT INTO actions VALUES(2,'j2u6lf6xiqqvp36qeecb',1,'rmh5qp','{"kind":"badge","status":"addressed","round":2,"occasion":"badge addressed 2","decision":"accepted"}');
INSERT INTO actions VALUES(3,'zf7p4jfy3c5bgy3xqoqd',1,'rmh5qp','{"kind":"resolve","status":"addressed","round":2,"occasion":"resolve addressed 2","decision":"accepted"}');
INSERT INTO actions VALUES(4,'zsdmlont2yxwqoqpgxft',1,'n5vq68','{"kind":"reply","body":"Clear enough.","round":2,"decision":"accepted"}');
CREATE TABLE snapshots (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    key       TEXT NOT NULL,
    base      TEXT NOT NULL,
    head      TEXT NOT NULL,
    complete  INTEGER NOT NULL DEFAULT 0, -- set once all its blobs are stored
    UNIQUE (record_id, key)
);
INSERT INTO snapshots VALUES(1,1,'5347fda8244d06261e23c8c3e271dcc5','8cabdfaa700691a3b542d48d40b1931e8272c002','9a55fec27db11a85a6bb6901311401df2eb6b83b',1);
INSERT INTO snapshots VALUES(2,1,'201ea023af336838a853e6d1e1a877c3','8cabdfaa700691a3b542d48d40b1931e8272c002','8db95b9b9d3f3822cd7f264a89ee6da838891fd6',1);
INSERT INTO snapshots VALUES(3,1,'aaa77bb378edbe73d6e0598587c9b6a6','8cabdfaa700691a3b542d48d40b1931e8272c002','9a55fec27db11a85a6bb6901311401df2eb6b83b',1);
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
INSERT INTO snapshot_files VALUES(1,0,'retry.go','','added',0,5,0,'','100644','','627c643522b3a9d9490bcadbfbea4093d6463919','b9d35ec9504d312bb1319d919a6ba95ad545516b','');
INSERT INTO snapshot_files VALUES(2,0,'NOTES','','added',0,1,0,'','100644','','7fba5d5150b90dde5aebc73ef9b38b85e4228af2','b1b838a423972364a12e61d4bdbb20cbdedd9395','');
INSERT INTO snapshot_files VALUES(2,1,'retry.go','','added',0,6,0,'','100644','','f219d18cc870452a7bc564599ca07b0b91acf3fa','6c906cafaac9ebd9d3e59ce2238c5dbe088a0bc4','');
INSERT INTO snapshot_files VALUES(3,0,'retry.go','','added',0,6,0,'','100644','','b8af136fa129a57832053afd287f6237dbf2621b','5851bfd6bb5d6c888ed59bfbc214f18018b6a1ec','');
CREATE TABLE blobs (
    id      TEXT PRIMARY KEY,
    content BLOB NOT NULL
);
INSERT INTO blobs VALUES('b9d35ec9504d312bb1319d919a6ba95ad545516b',X'4040202d302c30202b312c352040400a2b66756e632072657472792829207b0a2b09726573702c20657272203a3d2073656e6428290a2b09646566657220726573702e436c6f736528290a2b09636865636b28657272290a2b7d0a');
INSERT INTO blobs VALUES('627c643522b3a9d9490bcadbfbea4093d6463919',X'66756e632072657472792829207b0a09726573702c20657272203a3d2073656e6428290a09646566657220726573702e436c6f736528290a09636865636b28657272290a7d0a');
INSERT INTO blobs VALUES('b1b838a423972364a12e61d4bdbb20cbdedd9395',X'4040202d302c30202b312040400a2b526574726965732061726520736166652e0a');
INSERT INTO blobs VALUES('7fba5d5150b90dde5aebc73ef9b38b85e4228af2',X'526574726965732061726520736166652e0a');
INSERT INTO blobs VALUES('6c906cafaac9ebd9d3e59ce2238c5dbe088a0bc4',X'4040202d302c30202b312c362040400a2b2f2f2072657472792073656e6473206f6e6365206d6f72652e0a2b66756e632072657472792829207b0a2b09726573702c20657272203a3d2073656e6428290a2b09636865636b28657272290a2b09646566657220726573702e436c6f736528290a2b7d0a');
INSERT INTO blobs VALUES('f219d18cc870452a7bc564599ca07b0b91acf3fa',X'2f2f2072657472792073656e6473206f6e6365206d6f72652e0a66756e632072657472792829207b0a09726573702c20657272203a3d2073656e6428290a09636865636b28657272290a09646566657220726573702e436c6f736528290a7d0a');
INSERT INTO blobs VALUES('5851bfd6bb5d6c888ed59bfbc214f18018b6a1ec',X'4040202d302c30202b312c362040400a2b66756e632072657472792829207b0a2b09726573702c20657272203a3d2073656e6428290a2b09646566657220726573702e436c6f736528290a2b09636865636b28657272290a2b7d0a2b2f2f206c6f63616c0a');
INSERT INTO blobs VALUES('b8af136fa129a57832053afd287f6237dbf2621b',X'66756e632072657472792829207b0a09726573702c20657272203a3d2073656e6428290a09646566657220726573702e436c6f736528290a09636865636b28657272290a7d0a2f2f206c6f63616c0a');
CREATE TABLE documents (
    scope     TEXT NOT NULL,
    name      TEXT NOT NULL,
    record_id INTEGER REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    PRIMARY KEY (scope, name)
);
INSERT INTO documents VALUES('view 1','base',1,'{"base":"8cabdfaa700691a3b542d48d40b1931e8272c002","head":"8db95b9b9d3f3822cd7f264a89ee6da838891fd6","snapshot":"201ea023af336838a853e6d1e1a877c3","rules":{},"complete":true}');
INSERT INTO documents VALUES('view 1','brief_groups',1,'[{"title":"Sending","reason":"One function.","items":["jncrrr"],"dispatched":false},{"title":"Tests","reason":"Independent.","items":["qz9m7d"],"dispatched":false}]');
INSERT INTO documents VALUES('record 1','tour',1,'{"stops":[{"path":"retry.go","start_line":4,"line":4,"quote":"check(err)","why":"The error is checked first."}],"from":"standard input"}');
INSERT INTO documents VALUES('view 1','coverage',1,'{"snapshot":"201ea023af336838a853e6d1e1a877c3","coverage":{"files":2,"reviewed":0,"skipped":[{"path":"NOTES","reason":"checks only","unread":true},{"path":"retry.go","reason":"checks only","unread":true}],"checks_only":true}}');
INSERT INTO documents VALUES('view 1','sync',1,'{"opened":"2026-12-25T10:33:02.12605365Z","head":"8db95b9b9d3f3822cd7f264a89ee6da838891fd6","read":"5347fda8244d06261e23c8c3e271dcc5"}');
INSERT INTO documents VALUES('view 1','viewed',1,'{"NOTES":"330530e6d933e7aa615f087b33b81609"}');
INSERT INTO documents VALUES('record 1','pull_request',1,'{"ref":{"repository":{"host":"github.com","owner":"acme","name":"shop"},"number":1},"id":"PR_4294967297","url":"https://github.com/acme/shop/pull/1","title":"Retry","body":"","author":"author","mine":false,"state":"OPEN","viewer":"reviewer","base_branch":"main","head_branch":"topic-1","head_repository":{"host":"github.com","owner":"acme","name":"shop"},"base":"8cabdfaa700691a3b542d48d40b1931e8272c002","head":"8db95b9b9d3f3822cd7f264a89ee6da838891fd6","changed_files":2,"additions":7,"commits":[{"id":"9a55fec27db11a85a6bb6901311401df2eb6b83b","author":"author","date":"2026-12-25T10:32:55Z","subject":"Retry"},{"id":"8db95b9b9d3f3822cd7f264a89ee6da838891fd6","author":"author","date":"2026-12-25T10:32:58Z","subject":"Check first"}],"reviews":[{"id":"PRR_4294967298","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967298","author":"author","body":"","created_at":"2026-12-25T10:32:55.36710781Z","state":"COMMENTED","commit":"9a55fec27db11a85a6bb6901311401df2eb6b83b","submitted_at":"2026-12-25T10:32:55.383396254Z"},{"id":"PRR_4294967301","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967301","author":"reviewer","mine":true,"body":"Two things.\n\n\u003c!-- gh-grippy:v1 review eyJzdW0iOiJiNDNjYzQ2NjQ2MGYiLCJ1aWQiOiIya2F1c3pwMno3cHZhNGJwMzZ4YyIsInJvdW5kcyI6W3sibiI6MSwiaGVhZCI6IjlhNTVmZWMyN2RiMTFhODVhNmJiNjkwMTMxMTQwMWRmMmViNmI4M2IiLCJzY29yZSI6ODAsInZlcmRpY3QiOiJQUk9WSVNJT05BTCJ9XX0 --\u003e","created_at":"2026-12-25T10:32:58.791475429Z","state":"CHANGES_REQUESTED","commit":"9a55fec27db11a85a6bb6901311401df2eb6b83b","submitted_at":"2026-12-25T10:32:58.810440852Z"},{"id":"PRR_4294967307","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967307","author":"author","body":"","created_at":"2026-12-25T10:32:58.939218352Z","state":"COMMENTED","commit":"8db95b9b9d3f3822cd7f264a89ee6da838891fd6","submitted_at":"2026-12-25T10:32:58.939227135Z"}],"comments":[{"id":"IC_4294967306","url":"https://github.com/acme/shop/pull/1#issuecomment-4294967306","author":"reviewer","mine":true,"body":"## Review: PROVISIONAL · score 80 · round 1\n\n**Open at `9a55fec`:** 1 high, 1 medium.\n\n`coder:7b` read 1 of 1 files.\n\n### Findings\n\n- [ ] 🟠 **HIGH** · resp is nil when sending fails · [`retry.go:3`](https://github.com/acme/shop/pull/1#discussion_r4294967305)\n- [ ] 🟡 **MEDIUM** · send has no timeout · [`retry.go:2`](https://github.com/acme/shop/pull/1#discussion_r4294967303)\n\n\u003c!-- gh-grippy:v1 summary eyJzdW0iOiIwYWFiZWM3ZGUzNWIiLCJyb3VuZHMiOlt7Im4iOjEsImhlYWQiOiI5YTU1ZmVjMjdkYjExYTg1YTZiYjY5MDEzMTE0MDFkZjJlYjZiODNiIiwic2NvcmUiOjgwLCJ2ZXJkaWN0IjoiUFJPVklTSU9OQUwifV19 --\u003e","created_at":"2026-12-25T10:32:58.823186311Z"}],"fetched_at":"2026-12-25T10:33:02.473588754Z"}');
INSERT INTO documents VALUES('view 1','outbox',1,'{"id":"uxo4oaohzu7cdagizwjt","body":"Nearly there."}');
INSERT INTO documents VALUES('view 1','bookmark',1,'{"path":"retry.go","row":3}');
INSERT INTO documents VALUES('view 6','sync',1,'{"opened":"2026-12-25T10:33:03.048523897Z","head":"9a55fec27db11a85a6bb6901311401df2eb6b83b"}');
CREATE TABLE cache (
    key       TEXT PRIMARY KEY,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    used_at   INTEGER NOT NULL,
    size      INTEGER NOT NULL,
    value     BLOB NOT NULL
);
INSERT INTO cache VALUES('a835ff48683bc403756d763e3b9344747bb284f322fde39db01936d4a2676948',1,1798194776690070418,576,X'7b2272656d61726b73223a5b7b2271756f7465223a22726573702c20657272203a3d2073656e642829222c227469746c65223a2273656e6420686173206e6f2074696d656f7574222c22626f6479223a2241626f75742060726573702c20657272203a3d2073656e642829602e222c2263617465676f7279223a22636f72726563746e657373222c227365766572697479223a226d656469756d222c2273756767657374696f6e223a22222c22726f77223a317d2c7b2271756f7465223a22646566657220726573702e436c6f73652829222c227469746c65223a2272657370206973206e696c207768656e2073656e64696e67206661696c73222c22626f6479223a2241626f75742060646566657220726573702e436c6f73652829602e222c2263617465676f7279223a22636f72726563746e657373222c227365766572697479223a2268696768222c2273756767657374696f6e223a22222c22726f77223a327d2c7b2271756f7465223a22636865636b2865727229222c227469746c65223a22746865206572726f72206973207377616c6c6f776564222c22626f6479223a2241626f75742060636865636b2865727229602e222c2263617465676f7279223a22636f72726563746e657373222c227365766572697479223a226d656469756d222c2273756767657374696f6e223a22222c22726f77223a337d5d7d');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('goose_db_version',2);
INSERT INTO sqlite_sequence VALUES('records',1);
INSERT INTO sqlite_sequence VALUES('views',6);
INSERT INTO sqlite_sequence VALUES('snapshots',3);
INSERT INTO sqlite_sequence VALUES('findings',42);
INSERT INTO sqlite_sequence VALUES('actions',4);
INSERT INTO sqlite_sequence VALUES('drafts',5);
CREATE INDEX records_by_repository ON records (repository);
CREATE INDEX aliases_by_record ON aliases (record_id);
CREATE INDEX trackings_by_finding ON trackings (finding_id);
CREATE INDEX drafts_by_view ON drafts (view_id);
CREATE INDEX actions_by_view ON actions (view_id);
CREATE INDEX actions_by_finding ON actions (finding_id);
CREATE INDEX documents_by_record ON documents (record_id);
CREATE INDEX cache_by_use ON cache (used_at, size);
CREATE INDEX cache_by_record ON cache (record_id);
COMMIT;
