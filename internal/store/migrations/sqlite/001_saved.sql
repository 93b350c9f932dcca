-- +goose Up
CREATE TABLE saved (
    key        TEXT PRIMARY KEY,
    token_hash BLOB NOT NULL,    -- SHA-256 of the delete token
    created_at INTEGER NOT NULL, -- Unix seconds
    format     INTEGER NOT NULL,
    body       BLOB NOT NULL
);
CREATE INDEX saved_created_at ON saved (created_at);

-- One row: the sum of the bodies' lengths, so that a save need not add them up.
CREATE TABLE saved_usage (bytes INTEGER NOT NULL);
INSERT INTO saved_usage VALUES (0);
