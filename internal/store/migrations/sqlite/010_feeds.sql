-- +goose Up
-- Times are Unix seconds, and 0 is never.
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

-- An item that has expired while its feed still lists it keeps only its marks,
-- with a size of 0, so that it is not taken for a new one.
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
CREATE INDEX items_feed ON items (feed_id, size);
CREATE INDEX items_stored_at ON items (stored_at, size);
CREATE INDEX items_arrived_at ON items (arrived_at);
CREATE INDEX items_edited_at ON items (edited_at);

CREATE TABLE muted (word TEXT PRIMARY KEY);

CREATE TABLE editions (
    day     TEXT PRIMARY KEY,
    id      TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    html    TEXT NOT NULL
);
