-- A store in the second format, with code in each encoding. Never rewrite this file.
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE actions (
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    uid        TEXT NOT NULL UNIQUE,
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL
);
INSERT INTO "actions" VALUES(1,'uwjqcce4wlolx4ejn24e',1,'n8b7ng','{"kind":"reply","body":"This is fixed.","status":"addressed","round":2,"occasion":"reply addressed 2jy0kt21ayhfl","decision":"proposed"}');
INSERT INTO "actions" VALUES(2,'ubl65ktkuao2zpxaupgu',1,'n8b7ng','{"kind":"badge","status":"addressed","round":2,"occasion":"badge addressed 2","decision":"accepted"}');
INSERT INTO "actions" VALUES(3,'qs2kqjkd2dmtzbkeezia',1,'n8b7ng','{"kind":"resolve","status":"addressed","round":2,"occasion":"resolve addressed 2","decision":"accepted"}');
INSERT INTO "actions" VALUES(4,'4eap4g2gz3mclo6mkodd',1,'zdnx95','{"kind":"reply","body":"Clear enough.","round":2,"decision":"accepted"}');
CREATE TABLE aliases (
    repository TEXT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    record_id  INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (repository, kind, name)
) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('github.com/acme/shop','branch','topic-1',1);
INSERT INTO "aliases" VALUES('github.com/acme/shop','pull_request','1',1);
INSERT INTO "aliases" VALUES('github.com/acme/logs','branch','main',2);
CREATE TABLE blobs (
    id      TEXT PRIMARY KEY,
    data BLOB NOT NULL
, encoding TEXT NOT NULL DEFAULT 'raw', source TEXT);
INSERT INTO "blobs" VALUES('b9d35ec9504d312bb1319d919a6ba95ad545516b',X'4040202D302C30202B312C352040400A2B66756E632072657472792829207B0A2B09726573702C20657272203A3D2073656E6428290A2B09646566657220726573702E436C6F736528290A2B09636865636B28657272290A2B7D0A','raw',NULL);
INSERT INTO "blobs" VALUES('627c643522b3a9d9490bcadbfbea4093d6463919',X'66756E632072657472792829207B0A09726573702C20657272203A3D2073656E6428290A09646566657220726573702E436C6F736528290A09636865636B28657272290A7D0A','raw',NULL);
INSERT INTO "blobs" VALUES('b1b838a423972364a12e61d4bdbb20cbdedd9395',X'4040202D302C30202B312040400A2B526574726965732061726520736166652E0A','raw',NULL);
INSERT INTO "blobs" VALUES('7fba5d5150b90dde5aebc73ef9b38b85e4228af2',X'526574726965732061726520736166652E0A','raw',NULL);
INSERT INTO "blobs" VALUES('6c906cafaac9ebd9d3e59ce2238c5dbe088a0bc4',X'780104C0C10A82401405D0B5EF2BEE7286676A9B164130D0A78C57826A94FB6C21D1BF774AC169EA27F8B9BFA014F37184B8EB40B0CD81B555E2BD8A83F9F26915E2AE23657CCD3B31B61E9470BD21D8E694CDBBFA607D264AD9BC9BB95010631BEEAF3598B2F9CFFE010000FFFFBE63224B','zlib',NULL);
INSERT INTO "blobs" VALUES('f219d18cc870452a7bc564599ca07b0b91acf3fa',X'2F2F2072657472792073656E6473206F6E6365206D6F72652E0A66756E632072657472792829207B0A09726573702C20657272203A3D2073656E6428290A09636865636B28657272290A09646566657220726573702E436C6F736528290A7D0A','raw',NULL);
INSERT INTO "blobs" VALUES('5851bfd6bb5d6c888ed59bfbc214f18018b6a1ec',X'4040202D302C30202B312C362040400A2B66756E632072657472792829207B0A2B09726573702C20657272203A3D2073656E6428290A2B09646566657220726573702E436C6F736528290A2B09636865636B28657272290A2B7D0A2B2F2F206C6F63616C0A','raw',NULL);
INSERT INTO "blobs" VALUES('b8af136fa129a57832053afd287f6237dbf2621b',X'66756E632072657472792829207B0A09726573702C20657272203A3D2073656E6428290A09646566657220726573702E436C6F736528290A09636865636B28657272290A7D0A2F2F206C6F63616C0A','raw',NULL);
INSERT INTO "blobs" VALUES('8a32c83e10c89eab1c64bb6d2da965140824db9c',X'7801ECDA410AC2301005D0BDA7F807289EC60B040CB51027A0D0F38B3946793B17AE4A33F96F7E1FAF9E6F7BF78CA3FA9679F64F5A3DD78F2D47A565CCDA33E67EBFF9B3A7E1DD70528C0283D135E1D2940A642489517E0684FF29C025784469BB82532A58F3D01EC956CDDA502A900AA402A9402A900A746DCA44D5AAA25993EEBB023AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6633AA6E36BE9F8C76E1D940000003010EADF7AACC53D0C2178D4966BB9966BB9966BB9961B5EEE020000FFFF761EA2CA','zlib',NULL);
INSERT INTO "blobs" VALUES('a637c373a4bd810a38e9b7a8c5278e95f484c7e0',X'','omitted','8a32c83e10c89eab1c64bb6d2da965140824db9c');
CREATE TABLE cache (
    key       TEXT PRIMARY KEY,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    used_at   INTEGER NOT NULL,
    size      INTEGER NOT NULL,
    value     BLOB NOT NULL
);
INSERT INTO "cache" VALUES('a835ff48683bc403756d763e3b9344747bb284f322fde39db01936d4a2676948',1,1798196369004693941,576,X'7B2272656D61726B73223A5B7B2271756F7465223A22726573702C20657272203A3D2073656E642829222C227469746C65223A2273656E6420686173206E6F2074696D656F7574222C22626F6479223A2241626F75742060726573702C20657272203A3D2073656E642829602E222C2263617465676F7279223A22636F72726563746E657373222C227365766572697479223A226D656469756D222C2273756767657374696F6E223A22222C22726F77223A317D2C7B2271756F7465223A22646566657220726573702E436C6F73652829222C227469746C65223A2272657370206973206E696C207768656E2073656E64696E67206661696C73222C22626F6479223A2241626F75742060646566657220726573702E436C6F73652829602E222C2263617465676F7279223A22636F72726563746E657373222C227365766572697479223A2268696768222C2273756767657374696F6E223A22222C22726F77223A327D2C7B2271756F7465223A22636865636B2865727229222C227469746C65223A22746865206572726F72206973207377616C6C6F776564222C22626F6479223A2241626F75742060636865636B2865727229602E222C2263617465676F7279223A22636F72726563746E657373222C227365766572697479223A226D656469756D222C2273756767657374696F6E223A22222C22726F77223A337D5D7D');
CREATE TABLE documents (
    scope     TEXT NOT NULL,
    name      TEXT NOT NULL,
    record_id INTEGER REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    PRIMARY KEY (scope, name)
);
INSERT INTO "documents" VALUES('view 1','base',1,'{"base":"760fdeb27f324ef47fac8d0233cc90cf00befe01","head":"19986e9473ddb942dee3bb30ff0d332ae009ea0b","snapshot":"6038f8038d04771f8e1db067ddd9e8dd","rules":{},"complete":true}');
INSERT INTO "documents" VALUES('view 1','brief_groups',1,'[{"title":"Sending","reason":"One function.","items":["ck4nmk"],"dispatched":false},{"title":"Tests","reason":"Independent.","items":["wfgxtb"],"dispatched":false}]');
INSERT INTO "documents" VALUES('record 1','tour',1,'{"stops":[{"path":"retry.go","start_line":4,"line":4,"quote":"check(err)","why":"The error is checked first."}],"from":"standard input"}');
INSERT INTO "documents" VALUES('view 1','coverage',1,'{"snapshot":"6038f8038d04771f8e1db067ddd9e8dd","coverage":{"files":2,"reviewed":0,"skipped":[{"path":"NOTES","reason":"checks only","unread":true},{"path":"retry.go","reason":"checks only","unread":true}],"checks_only":true}}');
INSERT INTO "documents" VALUES('view 1','sync',1,'{"opened":"2026-12-25T10:59:37.687886486Z","head":"19986e9473ddb942dee3bb30ff0d332ae009ea0b","read":"4a6f8649190957d076c29a0b53662ea9"}');
INSERT INTO "documents" VALUES('view 1','viewed',1,'{"NOTES":"330530e6d933e7aa615f087b33b81609"}');
INSERT INTO "documents" VALUES('record 1','pull_request',1,'{"ref":{"repository":{"host":"github.com","owner":"acme","name":"shop"},"number":1},"id":"PR_4294967297","url":"https://github.com/acme/shop/pull/1","title":"Retry","body":"","author":"author","mine":false,"state":"OPEN","base_branch":"main","head_branch":"topic-1","head_repository":{"host":"github.com","owner":"acme","name":"shop"},"base":"760fdeb27f324ef47fac8d0233cc90cf00befe01","head":"19986e9473ddb942dee3bb30ff0d332ae009ea0b","changed_files":2,"additions":7,"commits":[{"id":"3f1903bfc741388649db4829b496d0b7978f27be","author":"author","date":"2026-12-25T10:59:27Z","subject":"Retry"},{"id":"19986e9473ddb942dee3bb30ff0d332ae009ea0b","author":"author","date":"2026-12-25T10:59:31Z","subject":"Check first"}],"reviews":[{"id":"PRR_4294967298","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967298","author":"author","body":"","created_at":"2026-12-25T10:59:27.570112715Z","state":"COMMENTED","commit":"3f1903bfc741388649db4829b496d0b7978f27be","submitted_at":"2026-12-25T10:59:27.654007647Z"},{"id":"PRR_4294967301","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967301","author":"reviewer","mine":true,"body":"Two things.\n\n\u003c!-- gh-grippy:v1 review eyJzdW0iOiJiNDNjYzQ2NjQ2MGYiLCJ1aWQiOiJ5c2pyY2Y2NTdtenIybWg0NmpqeCIsInJvdW5kcyI6W3sibiI6MSwiaGVhZCI6IjNmMTkwM2JmYzc0MTM4ODY0OWRiNDgyOWI0OTZkMGI3OTc4ZjI3YmUiLCJzY29yZSI6ODAsInZlcmRpY3QiOiJQUk9WSVNJT05BTCJ9XX0 --\u003e","created_at":"2026-12-25T10:59:31.698569721Z","state":"CHANGES_REQUESTED","commit":"3f1903bfc741388649db4829b496d0b7978f27be","submitted_at":"2026-12-25T10:59:31.773379198Z"},{"id":"PRR_4294967307","url":"https://github.com/acme/shop/pull/1#pullrequestreview-4294967307","author":"author","body":"","created_at":"2026-12-25T10:59:32.146867311Z","state":"COMMENTED","commit":"19986e9473ddb942dee3bb30ff0d332ae009ea0b","submitted_at":"2026-12-25T10:59:32.146874462Z"}],"comments":[{"id":"IC_4294967306","url":"https://github.com/acme/shop/pull/1#issuecomment-4294967306","author":"reviewer","mine":true,"body":"## Review: PROVISIONAL · score 80 · round 1\n\n**Open at `3f1903b`:** 1 high, 1 medium.\n\n`coder:7b` read 1 of 1 files.\n\n### Findings\n\n- [ ] 🟠 **HIGH** · resp is nil when sending fails · [`retry.go:3`](https://github.com/acme/shop/pull/1#discussion_r4294967305)\n- [ ] 🟡 **MEDIUM** · send has no timeout · [`retry.go:2`](https://github.com/acme/shop/pull/1#discussion_r4294967303)\n\n\u003c!-- gh-grippy:v1 summary eyJzdW0iOiIxZjI3ZDliZTNhZjYiLCJyb3VuZHMiOlt7Im4iOjEsImhlYWQiOiIzZjE5MDNiZmM3NDEzODg2NDlkYjQ4MjliNDk2ZDBiNzk3OGYyN2JlIiwic2NvcmUiOjgwLCJ2ZXJkaWN0IjoiUFJPVklTSU9OQUwifV19 --\u003e","created_at":"2026-12-25T10:59:31.814066783Z"}],"fetched_at":"2026-12-25T10:59:38.454563837Z"}');
INSERT INTO "documents" VALUES('view 1','outbox',1,'{"id":"5rhukrhz3xlxmu4iq67t","body":"Nearly there."}');
INSERT INTO "documents" VALUES('view 1','bookmark',1,'{"path":"retry.go","row":3}');
INSERT INTO "documents" VALUES('view 6','sync',1,'{"opened":"2026-12-25T10:59:40.171009946Z","head":"3f1903bfc741388649db4829b496d0b7978f27be"}');
CREATE TABLE drafts (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    view_id  INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    data     TEXT NOT NULL
);
INSERT INTO "drafts" VALUES(1,'amqkkenisatzom3gg6da',1,'{"revision":11,"kind":"comment","anchor":{"path":"NOTES","side":"RIGHT","start_line":0,"line":0,"scope":"3vtky8d15ghhn","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"file","body":"Half a thought"}');
CREATE TABLE findings (
    position  INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    uid       TEXT NOT NULL,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    data      TEXT NOT NULL,
    UNIQUE (record_id, uid)
);
INSERT INTO "findings" VALUES(1,'zdnx95','c54bc0746d766f8d64a2',1,'{"source":"thread","origin":"author","created_at":"2026-12-25T10:59:27.654002289Z","body":"Is the name clear?","decision":"proposed","thread":{"id":"PRRT_4294967299","url":"https://github.com/acme/shop/pull/1#discussion_r4294967300","path":"retry.go","side":"RIGHT","line":2,"original_commit":"3f1903bfc741388649db4829b496d0b7978f27be","original_line":1,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {","comments":[{"id":"PRRC_4294967300","url":"https://github.com/acme/shop/pull/1#discussion_r4294967300","author":"author","body":"Is the name clear?","created_at":"2026-12-25T10:59:27.654002289Z","review_id":"PRR_4294967298"}]}}');
INSERT INTO "findings" VALUES(3,'s68jvk','qfdxyddmuo4qdjp7akpg',1,'{"source":"model","origin":"coder:7b","created_at":"2026-12-25T10:59:29Z","title":"send has no timeout","body":"About `resp, err := send()`.","severity":"medium","category":"correctness","decision":"accepted","posting":{"comment_id":"PRRC_4294967303","url":"https://github.com/acme/shop/pull/1#discussion_r4294967303","round":1,"head":"3f1903bfc741388649db4829b496d0b7978f27be"},"thread":{"id":"PRRT_4294967302","url":"https://github.com/acme/shop/pull/1#discussion_r4294967303","path":"retry.go","side":"RIGHT","line":3,"original_commit":"3f1903bfc741388649db4829b496d0b7978f27be","original_line":2,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {\n+\tresp, err := send()","comments":[{"id":"PRRC_4294967303","url":"https://github.com/acme/shop/pull/1#discussion_r4294967303","author":"reviewer","mine":true,"body":"🟡 **MEDIUM** · correctness\n\n#### send has no timeout\n\nAbout `resp, err := send()`.\n\n\u003csub\u003egh grippy · s68jvk · round 1 · found by `coder:7b`\u003c/sub\u003e\n\n\u003c!-- gh-grippy:v1 finding eyJzdW0iOiJmYzZhZDYzZmMxMjciLCJ1aWQiOiJxZmR4eWRkbXVvNHFkanA3YWtwZyIsImZpbmRpbmciOnsic291cmNlIjoibW9kZWwiLCJvcmlnaW4iOiJjb2Rlcjo3YiIsInNldmVyaXR5IjoibWVkaXVtIiwiY2F0ZWdvcnkiOiJjb3JyZWN0bmVzcyIsImhlYWQiOiIzZjE5MDNiZmM3NDEzODg2NDlkYjQ4MjliNDk2ZDBiNzk3OGYyN2JlIiwicGF0aCI6InJldHJ5LmdvIiwic2lkZSI6IlJJR0hUIiwic3RhcnQiOjIsImxpbmUiOjIsInBsYWNlbWVudCI6ImlubGluZSIsInNpbmNlIjoxLCJyb3VuZCI6MSwic3RhdHVzIjoibmV3IiwidGl0bGVkIjp0cnVlfX0 --\u003e","created_at":"2026-12-25T10:59:31.698600537Z","review_id":"PRR_4294967301"},{"id":"PRRC_4294967308","url":"https://github.com/acme/shop/pull/1#discussion_r4294967308","author":"author","body":"The client has one.","created_at":"2026-12-25T10:59:32.14687318Z","review_id":"PRR_4294967307"}]}}');
INSERT INTO "findings" VALUES(4,'n8b7ng','yfmddvimgpt3jn43exo4',1,'{"source":"model","origin":"coder:7b","created_at":"2026-12-25T10:59:29Z","title":"resp is nil when sending fails","body":"Close is deferred before err is checked.","versions":[{"title":"resp is nil when sending fails","body":"About `defer resp.Close()`."}],"severity":"high","category":"correctness","decision":"accepted","posting":{"comment_id":"PRRC_4294967305","url":"https://github.com/acme/shop/pull/1#discussion_r4294967305","round":1,"head":"3f1903bfc741388649db4829b496d0b7978f27be"},"thread":{"id":"PRRT_4294967304","url":"https://github.com/acme/shop/pull/1#discussion_r4294967305","path":"retry.go","side":"RIGHT","outdated":true,"original_commit":"3f1903bfc741388649db4829b496d0b7978f27be","original_line":3,"diff_hunk":"@@ -0,0 +1,5 @@\n+func retry() {\n+\tresp, err := send()\n+\tdefer resp.Close()","comments":[{"id":"PRRC_4294967305","url":"https://github.com/acme/shop/pull/1#discussion_r4294967305","author":"reviewer","mine":true,"body":"🟠 **HIGH** · correctness\n\n#### resp is nil when sending fails\n\nClose is deferred before err is checked.\n\n\u003csub\u003egh grippy · n8b7ng · round 1 · found by `coder:7b`\u003c/sub\u003e\n\n\u003c!-- gh-grippy:v1 finding eyJzdW0iOiI0NGI4MDhiOGFlZjEiLCJ1aWQiOiJ5Zm1kZHZpbWdwdDNqbjQzZXhvNCIsImZpbmRpbmciOnsic291cmNlIjoibW9kZWwiLCJvcmlnaW4iOiJjb2Rlcjo3YiIsInNldmVyaXR5IjoiaGlnaCIsImNhdGVnb3J5IjoiY29ycmVjdG5lc3MiLCJoZWFkIjoiM2YxOTAzYmZjNzQxMzg4NjQ5ZGI0ODI5YjQ5NmQwYjc5NzhmMjdiZSIsInBhdGgiOiJyZXRyeS5nbyIsInNpZGUiOiJSSUdIVCIsInN0YXJ0IjozLCJsaW5lIjozLCJwbGFjZW1lbnQiOiJpbmxpbmUiLCJzaW5jZSI6MSwicm91bmQiOjEsInN0YXR1cyI6Im5ldyIsInRpdGxlZCI6dHJ1ZX19 --\u003e","created_at":"2026-12-25T10:59:31.698604933Z","review_id":"PRR_4294967301"}]}}');
INSERT INTO "findings" VALUES(5,'gc474b','hvjlralm4oezqdrrwlkr',1,'{"source":"model","origin":"coder:7b","created_at":"2026-12-25T10:59:29Z","title":"the error is swallowed","body":"About `check(err)`.","severity":"medium","category":"correctness","decision":"rejected","reason":"check panics"}');
INSERT INTO "findings" VALUES(24,'ck4nmk','udcgb4busspdcttxujz5',1,'{"source":"human","created_at":"2026-12-25T10:59:34Z","body":"Say how often.","suggestion":"// retry sends one more time.","severity":"low","decision":"accepted"}');
INSERT INTO "findings" VALUES(25,'wfgxtb','h5b2c36o4jcf6bgkby7v',1,'{"source":"human","created_at":"2026-12-25T10:59:35Z","body":"Cover this","verb":"test","decision":"accepted"}');
INSERT INTO "findings" VALUES(42,'kbwcnr','bemuzbayfd2ubnghlqh4',1,'{"source":"human","created_at":"2026-12-25T10:59:40Z","body":"A note to myself.","decision":"accepted","private":true}');
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-25 10:59:28');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-25 10:59:28');
INSERT INTO "goose_db_version" VALUES(3,2,1,'2026-12-29 04:33:00');
CREATE TABLE records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    repository TEXT NOT NULL,
    -- Rises with every write, so that other windows notice.
    revision   INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "records" VALUES(1,'github.com/acme/shop',83);
INSERT INTO "records" VALUES(2,'github.com/acme/logs',2);
CREATE TABLE rounds (
    view_id INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (view_id, number)
) WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'{"head":"3f1903bfc741388649db4829b496d0b7978f27be","snapshot":"4a6f8649190957d076c29a0b53662ea9","ended_at":"2026-12-25T10:59:31.841659608Z","score":80,"verdict":"PROVISIONAL"}');
INSERT INTO "rounds" VALUES(1,2,'{"head":"19986e9473ddb942dee3bb30ff0d332ae009ea0b","snapshot":"6038f8038d04771f8e1db067ddd9e8dd","score":0}');
INSERT INTO "rounds" VALUES(6,1,'{"head":"3f1903bfc741388649db4829b496d0b7978f27be","snapshot":"9b46af87e353790e5dca2bba254ae2ea","score":0}');
INSERT INTO "rounds" VALUES(7,1,'{"head":"head","snapshot":"0b7e2d4c9a1f4e6d8c3b5a7f9e1d2c4b","score":0}');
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
INSERT INTO "snapshot_files" VALUES(2,0,'NOTES','','added',0,1,0,'','100644','','7fba5d5150b90dde5aebc73ef9b38b85e4228af2','b1b838a423972364a12e61d4bdbb20cbdedd9395','');
INSERT INTO "snapshot_files" VALUES(2,1,'retry.go','','added',0,6,0,'','100644','','f219d18cc870452a7bc564599ca07b0b91acf3fa','6c906cafaac9ebd9d3e59ce2238c5dbe088a0bc4','');
INSERT INTO "snapshot_files" VALUES(3,0,'retry.go','','added',0,6,0,'','100644','','b8af136fa129a57832053afd287f6237dbf2621b','5851bfd6bb5d6c888ed59bfbc214f18018b6a1ec','');
INSERT INTO "snapshot_files" VALUES(4,0,'run.log','','added',0,1500,0,'','','','8a32c83e10c89eab1c64bb6d2da965140824db9c','a637c373a4bd810a38e9b7a8c5278e95f484c7e0','');
CREATE TABLE snapshots (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    key       TEXT NOT NULL,
    base      TEXT NOT NULL,
    head      TEXT NOT NULL,
    complete  INTEGER NOT NULL DEFAULT 0, -- set once all its blobs are stored
    UNIQUE (record_id, key)
);
INSERT INTO "snapshots" VALUES(1,1,'4a6f8649190957d076c29a0b53662ea9','760fdeb27f324ef47fac8d0233cc90cf00befe01','3f1903bfc741388649db4829b496d0b7978f27be',1);
INSERT INTO "snapshots" VALUES(2,1,'6038f8038d04771f8e1db067ddd9e8dd','760fdeb27f324ef47fac8d0233cc90cf00befe01','19986e9473ddb942dee3bb30ff0d332ae009ea0b',1);
INSERT INTO "snapshots" VALUES(3,1,'9b46af87e353790e5dca2bba254ae2ea','760fdeb27f324ef47fac8d0233cc90cf00befe01','3f1903bfc741388649db4829b496d0b7978f27be',1);
INSERT INTO "snapshots" VALUES(4,2,'0b7e2d4c9a1f4e6d8c3b5a7f9e1d2c4b','base','head',1);
CREATE TABLE trackings (
    view_id    INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    data       TEXT NOT NULL,
    PRIMARY KEY (view_id, finding_id)
);
INSERT INTO "trackings" VALUES(1,'zdnx95','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["// retry sends once more."],"text":["func retry() {"],"after":["\tresp, err := send()","\tcheck(err)","\tdefer resp.Close()","}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"inline","status":"unverified","since_round":1,"pushes":1,"evidence":"Its function changed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["func retry() {"],"after":["\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"4a6f8649190957d076c29a0b53662ea9"},"compared":true}');
INSERT INTO "trackings" VALUES(1,'s68jvk','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["// retry sends once more.","func retry() {"],"text":["\tresp, err := send()"],"after":["\tcheck(err)","\tdefer resp.Close()","}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"inline","status":"unverified","since_round":1,"pushes":1,"evidence":"Its function changed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"4a6f8649190957d076c29a0b53662ea9"},"compared":true}');
INSERT INTO "trackings" VALUES(1,'n8b7ng','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":5,"line":5,"before":["// retry sends once more.","func retry() {","\tresp, err := send()","\tcheck(err)"],"text":["\tdefer resp.Close()"],"after":["}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"inline","status":"addressed","since_round":1,"closed_round":2,"pushes":1,"evidence":"You marked it as addressed.","verified":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"4a6f8649190957d076c29a0b53662ea9"},"compared":true,"marked":{"status":"addressed","evidence":"You marked it as addressed.","code":"1p5o0wad3a8c7"}}');
INSERT INTO "trackings" VALUES(1,'gc474b','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["// retry sends once more.","func retry() {","\tresp, err := send()"],"text":["\tcheck(err)"],"after":["\tdefer resp.Close()","}"],"heading":"func retry() {","scope":"31iw52isoorj8","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"inline","status":"unverified","since_round":1,"pushes":1,"evidence":"Its function changed, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()"],"text":["\tcheck(err)"],"after":["}"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"4a6f8649190957d076c29a0b53662ea9"},"compared":true}');
INSERT INTO "trackings" VALUES(1,'ck4nmk','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["// retry sends once more."],"after":["func retry() {","\tresp, err := send()","\tcheck(err)","\tdefer resp.Close()","}"],"scope":"brchk2ghr4j0","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"inline","status":"new","since_round":2,"verified":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["// retry sends once more."],"after":["func retry() {","\tresp, err := send()","\tcheck(err)","\tdefer resp.Close()","}"],"scope":"brchk2ghr4j0","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"}}');
INSERT INTO "trackings" VALUES(1,'wfgxtb','{"anchor":{"path":"NOTES","side":"RIGHT","start_line":1,"line":1,"text":["Retries are safe."],"scope":"1gehmndhob5ru","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"},"placement":"inline","status":"new","since_round":2,"verified":{"path":"NOTES","side":"RIGHT","start_line":1,"line":1,"text":["Retries are safe."],"scope":"1gehmndhob5ru","snapshot":"6038f8038d04771f8e1db067ddd9e8dd"}}');
INSERT INTO "trackings" VALUES(6,'zdnx95','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["func retry() {"],"after":["\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":1,"line":1,"text":["func retry() {"],"after":["\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"}}');
INSERT INTO "trackings" VALUES(6,'s68jvk','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"},"placement":"inline","status":"unverified","since_round":1,"evidence":"author answered, and nothing has checked it since.","verified":{"path":"retry.go","side":"RIGHT","start_line":2,"line":2,"before":["func retry() {"],"text":["\tresp, err := send()"],"after":["\tdefer resp.Close()","\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"}}');
INSERT INTO "trackings" VALUES(6,'n8b7ng','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":3,"line":3,"before":["func retry() {","\tresp, err := send()"],"text":["\tdefer resp.Close()"],"after":["\tcheck(err)","}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"},"marked":{"status":"addressed","evidence":"You marked it as addressed.","code":"1p5o0wad3a8c7"}}');
INSERT INTO "trackings" VALUES(6,'gc474b','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()"],"text":["\tcheck(err)"],"after":["}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":4,"line":4,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()"],"text":["\tcheck(err)"],"after":["}","// local"],"heading":"func retry() {","scope":"2vr0ulo1kqbek","snapshot":"9b46af87e353790e5dca2bba254ae2ea"}}');
INSERT INTO "trackings" VALUES(6,'kbwcnr','{"anchor":{"path":"retry.go","side":"RIGHT","start_line":6,"line":6,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}"],"text":["// local"],"scope":"a3gxotbonsmq","snapshot":"9b46af87e353790e5dca2bba254ae2ea"},"placement":"inline","status":"new","since_round":1,"verified":{"path":"retry.go","side":"RIGHT","start_line":6,"line":6,"before":["func retry() {","\tresp, err := send()","\tdefer resp.Close()","\tcheck(err)","}"],"text":["// local"],"scope":"a3gxotbonsmq","snapshot":"9b46af87e353790e5dca2bba254ae2ea"}}');
CREATE TABLE views (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    snapshot  TEXT NOT NULL DEFAULT '', -- the key of the snapshot last synced
    seen      TEXT NOT NULL DEFAULT '', -- and of the one last shown to the user
    used_at   INTEGER NOT NULL DEFAULT 0, -- Unix nanoseconds
    UNIQUE (record_id, kind)
);
INSERT INTO "views" VALUES(1,1,'pull_request','6038f8038d04771f8e1db067ddd9e8dd','6038f8038d04771f8e1db067ddd9e8dd',1798196377562080838);
INSERT INTO "views" VALUES(6,1,'worktree','9b46af87e353790e5dca2bba254ae2ea','9b46af87e353790e5dca2bba254ae2ea',1798196380415420431);
INSERT INTO "views" VALUES(7,2,'worktree','','',0);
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
INSERT INTO "sqlite_sequence" VALUES('records',2);
INSERT INTO "sqlite_sequence" VALUES('views',7);
INSERT INTO "sqlite_sequence" VALUES('snapshots',4);
INSERT INTO "sqlite_sequence" VALUES('findings',42);
INSERT INTO "sqlite_sequence" VALUES('actions',4);
INSERT INTO "sqlite_sequence" VALUES('drafts',16);
COMMIT;
