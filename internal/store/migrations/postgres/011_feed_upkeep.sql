-- +goose Up
CREATE TABLE settings (name text PRIMARY KEY, value bigint NOT NULL);

ALTER TABLE feeds ADD COLUMN first_location text NOT NULL DEFAULT ''; -- as it was added, once it has moved
ALTER TABLE feeds ADD COLUMN gone boolean NOT NULL DEFAULT false;
ALTER TABLE feeds ADD COLUMN pages_due bigint NOT NULL DEFAULT 0; -- counts the polls whose pages are still to be fetched
ALTER TABLE feeds ADD COLUMN pages_lease text NOT NULL DEFAULT '';
ALTER TABLE feeds ADD COLUMN pages_lease_until bigint NOT NULL DEFAULT 0;

-- The sites for which a feed's pages wait.
CREATE TABLE pauses (
    feed_id text NOT NULL REFERENCES feeds,
    site    text NOT NULL,
    ends_at bigint NOT NULL,
    PRIMARY KEY (feed_id, site)
);

-- An edition is kept story by story, so that a feed's stories can go with it.
CREATE TABLE edition_parts (
    id    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    day   text NOT NULL,
    feeds text NOT NULL, -- the IDs of those that it draws on, one a line
    html  text NOT NULL
);
-- An edition that was stored whole may draw on any feed.
INSERT INTO edition_parts (day, feeds, html)
SELECT day, (SELECT coalesce(string_agg(id, chr(10)), '') FROM feeds), html FROM editions;
ALTER TABLE editions DROP COLUMN html;
