-- +goose Up
ALTER TABLE items ADD COLUMN story text NOT NULL DEFAULT '';        -- empty until a briefing files it
ALTER TABLE items ADD COLUMN moved boolean NOT NULL DEFAULT false;  -- the user chose its story
ALTER TABLE items ADD COLUMN told bigint NOT NULL DEFAULT 0;       -- the time of the version that the story feed has told
CREATE INDEX items_story ON items (story);

-- The entries of the story feed.
CREATE TABLE entries (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name      text NOT NULL UNIQUE,
    story     text NOT NULL,
    made_at   bigint NOT NULL,
    feeds     text NOT NULL, -- the IDs of those that it draws on, one a line
    title     text NOT NULL,
    subject   text NOT NULL,
    sentences text NOT NULL,
    html      text NOT NULL
);
CREATE INDEX entries_story ON entries (story, made_at);
