-- +goose Up
ALTER TABLE items ADD COLUMN story TEXT NOT NULL DEFAULT '';        -- empty until a briefing files it
ALTER TABLE items ADD COLUMN moved BOOLEAN NOT NULL DEFAULT false;  -- the user chose its story
ALTER TABLE items ADD COLUMN told INTEGER NOT NULL DEFAULT 0;       -- the time of the version that the story feed has told
CREATE INDEX items_story ON items (story);

-- The entries of the story feed.
CREATE TABLE entries (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL UNIQUE,
    story     TEXT NOT NULL,
    made_at   INTEGER NOT NULL,
    feeds     TEXT NOT NULL, -- the IDs of those that it draws on, one a line
    title     TEXT NOT NULL,
    subject   TEXT NOT NULL,
    sentences TEXT NOT NULL,
    html      TEXT NOT NULL
);
CREATE INDEX entries_story ON entries (story, made_at);
