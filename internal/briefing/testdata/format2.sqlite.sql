-- A dump of a database that commit b2b0a7a wrote.
BEGIN TRANSACTION;
CREATE TABLE editions (
    day     TEXT PRIMARY KEY,
    id      TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    html    TEXT NOT NULL
);
INSERT INTO "editions" VALUES('2024-03-03','EWLK6PAMPW6DF5ZOIKML6QJAFU',1709442000,'<h2 dir="auto">Skerry ferry runs aground</h2>

<ul>
<li dir="auto">The ferry Solveig ran aground off Skerry Point in thick fog, the coast guard said. [<a href="https://harbour.example/ferry#:~:text=The%20ferry%20Solveig%20ran%20aground,fog%2C%20the%20coast%20guard%20said.&amp;text=off%20Skerry%20Point%20in%20thick">1</a>]</li>
<li dir="auto">All 85 passengers of the Solveig were taken ashore by lifeboat. [<a href="https://harbour.example/ferry#:~:text=All%2085%20passengers%20of%20the,were%20taken%20ashore%20by%20lifeboat.&amp;text=All%2085%20passengers%20of%20the&amp;text=Solveig%20were%20taken%20ashore%20by%20lifeboat.">1</a>]</li>
<li dir="auto">Its owner, Nordvik Lines, has cancelled all sailings to Skerry. [<a href="https://harbour.example/ferry#:~:text=Its%20owner%2C%20Nordvik%20Lines%2C%20has%20cancelled%20all%20sailings%20to%20Skerry.&amp;text=Its%20owner%2C%20Nordvik%20Lines%2C%20has&amp;text=cancelled%20all%20sailings%20to%20Skerry.">1</a>]</li>
</ul>

<h3 lang="en">Sources</h3>

<p>[1] Harbour, <a href="https://harbour.example/ferry">https://harbour.example/ferry</a></p>
');
CREATE TABLE feeds (
    id          TEXT PRIMARY KEY,
    location    TEXT NOT NULL UNIQUE, -- the address without its user and password
    login       TEXT NOT NULL,        -- those, as the address had them
    allowed     TEXT NOT NULL,        -- addresses that the fetch guard lets this feed reach
    pages       BOOLEAN NOT NULL,
    title       TEXT NOT NULL,
    site        TEXT NOT NULL DEFAULT '',
    etag        TEXT NOT NULL DEFAULT '',
    modified    TEXT NOT NULL DEFAULT '',
    failure     TEXT NOT NULL DEFAULT '',
    failures    INTEGER NOT NULL DEFAULT 0,
    read_at     INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER NOT NULL DEFAULT 0,
    held_until  INTEGER NOT NULL DEFAULT 0,
    lease       TEXT NOT NULL DEFAULT '',
    lease_until INTEGER NOT NULL DEFAULT 0,
    revision    INTEGER NOT NULL DEFAULT 0 -- counts the changes to its items
);
INSERT INTO "feeds" VALUES('JRDBDK7WKMAT7GHX2B7ZLLWIL7','http://127.0.0.1:37699/Harbour','','',0,'Harbour','','"804132be14f1cc32915736e8f5ac99ee57fd8cb0fe4179b9d24aeeee9ee98aec"','','',0,1709442000,1709443800,0,'',0,1);
CREATE TABLE items (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    feed_id      TEXT NOT NULL REFERENCES feeds,
    marks        TEXT NOT NULL,
    listed       BOOLEAN NOT NULL,
    stored_at    INTEGER NOT NULL,
    arrived_at   INTEGER NOT NULL,
    edited_at    INTEGER NOT NULL,
    page_tries   INTEGER NOT NULL, -- tries left at fetching its page
    size         INTEGER NOT NULL,
    published    TEXT NOT NULL,
    url          TEXT NOT NULL,
    title        TEXT NOT NULL,
    headings     TEXT NOT NULL,    -- one a line
    captions     TEXT NOT NULL,
    text         TEXT NOT NULL,
    earlier_text TEXT NOT NULL
);
INSERT INTO "items" VALUES(1,'JRDBDK7WKMAT7GHX2B7ZLLWIL7','6Qh9CyDYDT4S,z6XVCdpRy2oJ,rxmguC2EHIDv,Q7NvWUofvyUq,lptICESgJjzt',1,1709442000,1709438400,0,0,329,'2024-03-03T04:00:00Z','https://harbour.example/ferry','Skerry ferry runs aground','','','The ferry Solveig ran aground off Skerry Point in thick fog, the coast guard said.
All 85 passengers of the Solveig were taken ashore by lifeboat.
Its owner, Nordvik Lines, has cancelled all sailings to Skerry.','');
CREATE TABLE muted (word TEXT PRIMARY KEY);
INSERT INTO "muted" VALUES('café');
CREATE TABLE saved (
    key        TEXT PRIMARY KEY,
    token_hash BLOB NOT NULL,    -- SHA-256 of the delete token
    created_at INTEGER NOT NULL, -- Unix seconds
    format     INTEGER NOT NULL,
    body       BLOB NOT NULL
);
CREATE TABLE saved_usage (bytes INTEGER NOT NULL);
INSERT INTO "saved_usage" VALUES(0);
CREATE TABLE verbatim_schema (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "verbatim_schema" VALUES(1,0,1,'2026-12-31 13:02:05');
INSERT INTO "verbatim_schema" VALUES(2,1,1,'2026-12-31 13:02:05');
INSERT INTO "verbatim_schema" VALUES(3,10,1,'2026-12-31 13:02:05');
CREATE INDEX saved_created_at ON saved (created_at);
CREATE INDEX items_feed ON items (feed_id, size);
CREATE INDEX items_stored_at ON items (stored_at, size);
CREATE INDEX items_arrived_at ON items (arrived_at);
CREATE INDEX items_edited_at ON items (edited_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('verbatim_schema',3);
INSERT INTO "sqlite_sequence" VALUES('items',1);
COMMIT;
