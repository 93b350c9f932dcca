-- +goose Up
CREATE TABLE saved (
    key        text PRIMARY KEY,
    token_hash bytea NOT NULL,  -- SHA-256 of the delete token
    created_at bigint NOT NULL, -- Unix seconds
    format     integer NOT NULL,
    body       bytea NOT NULL
);
CREATE INDEX saved_created_at ON saved (created_at);

-- One row: the sum of the bodies' lengths, so that a save need not add them up.
CREATE TABLE saved_usage (bytes bigint NOT NULL);
INSERT INTO saved_usage VALUES (0);
