-- +goose Up
CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);

ALTER TABLE feeds ADD COLUMN first_location TEXT NOT NULL DEFAULT ''; -- as it was added, once it has moved
ALTER TABLE feeds ADD COLUMN gone BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE feeds ADD COLUMN pages_due INTEGER NOT NULL DEFAULT 0; -- counts the polls whose pages are still to be fetched
ALTER TABLE feeds ADD COLUMN pages_lease TEXT NOT NULL DEFAULT '';
ALTER TABLE feeds ADD COLUMN pages_lease_until INTEGER NOT NULL DEFAULT 0;

-- The sites for which a feed's pages wait.
CREATE TABLE pauses (
    feed_id TEXT NOT NULL REFERENCES feeds,
    site    TEXT NOT NULL,
    ends_at INTEGER NOT NULL,
    PRIMARY KEY (feed_id, site)
);

-- An edition is kept story by story, so that a feed's stories can go with it.
CREATE TABLE edition_parts (
    id    INTEGER PRIMARY KEY,
    day   TEXT NOT NULL,
    feeds TEXT NOT NULL, -- the IDs of those that it draws on, one a line
    html  TEXT NOT NULL
);
-- An edition that was stored whole may draw on any feed.
INSERT INTO edition_parts (day, feeds, html)
SELECT day, (SELECT coalesce(group_concat(id, char(10)), '') FROM feeds), html FROM editions;
ALTER TABLE editions DROP COLUMN html;
