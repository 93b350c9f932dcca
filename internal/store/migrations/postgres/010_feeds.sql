-- +goose Up
-- Times are Unix seconds, and 0 is never.
CREATE TABLE feeds (
    id          text PRIMARY KEY,
    location    text NOT NULL UNIQUE, -- the address without its user and password
    login       text NOT NULL,        -- those, as the address had them
    allowed     text NOT NULL,        -- addresses that the fetch guard lets this feed reach
    pages       boolean NOT NULL,
    title       text NOT NULL,
    site        text NOT NULL DEFAULT '',
    etag        text NOT NULL DEFAULT '',
    modified    text NOT NULL DEFAULT '',
    failure     text NOT NULL DEFAULT '',
    failures    bigint NOT NULL DEFAULT 0,
    read_at     bigint NOT NULL DEFAULT 0,
    due_at      bigint NOT NULL DEFAULT 0,
    held_until  bigint NOT NULL DEFAULT 0,
    lease       text NOT NULL DEFAULT '',
    lease_until bigint NOT NULL DEFAULT 0,
    revision    bigint NOT NULL DEFAULT 0 -- counts the changes to its items
);

-- An item that has expired while its feed still lists it keeps only its marks,
-- with a size of 0, so that it is not taken for a new one.
CREATE TABLE items (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    feed_id      text NOT NULL REFERENCES feeds,
    marks        text NOT NULL,
    listed       boolean NOT NULL,
    stored_at    bigint NOT NULL,
    arrived_at   bigint NOT NULL,
    edited_at    bigint NOT NULL,
    page_tries   bigint NOT NULL, -- tries left at fetching its page
    size         bigint NOT NULL,
    published    text NOT NULL,
    url          text NOT NULL,
    title        text NOT NULL,
    headings     text NOT NULL,    -- one a line
    captions     text NOT NULL,
    text         text NOT NULL,
    earlier_text text NOT NULL
);
CREATE INDEX items_feed ON items (feed_id, size);
CREATE INDEX items_stored_at ON items (stored_at, size);
CREATE INDEX items_arrived_at ON items (arrived_at);
CREATE INDEX items_edited_at ON items (edited_at);

CREATE TABLE muted (word text PRIMARY KEY);

CREATE TABLE editions (
    day     text PRIMARY KEY,
    id      text NOT NULL,
    made_at bigint NOT NULL,
    html    text NOT NULL
);
