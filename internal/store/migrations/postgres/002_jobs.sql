-- +goose Up
CREATE TABLE jobs (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key        text NOT NULL UNIQUE,
    expires_at timestamptz NOT NULL,
    total      integer, -- NULL until the upload is complete
    finished   integer NOT NULL DEFAULT 0,
    failed     integer NOT NULL DEFAULT 0,
    cancelled  boolean NOT NULL DEFAULT false
);
CREATE INDEX jobs_expires_at ON jobs (expires_at);

-- A line holds its input until it has its output. Both are bytea because text
-- cannot hold NUL or invalid UTF-8.
CREATE TABLE job_lines (
    job_id bigint NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number integer NOT NULL, -- from 0
    input  bytea,
    output bytea,
    PRIMARY KEY (job_id, number)
);
