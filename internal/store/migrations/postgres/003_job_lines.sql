-- +goose Up
-- How often a worker has begun the line with nothing else in hand.
ALTER TABLE job_lines ADD COLUMN tries smallint NOT NULL DEFAULT 0;

-- Checking the key for each line took most of an upload's time. An upload locks
-- its job once for each batch, and this trigger is the cascade.
ALTER TABLE job_lines DROP CONSTRAINT job_lines_job_id_fkey;
-- +goose StatementBegin
CREATE FUNCTION delete_job_lines() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM job_lines WHERE job_id = OLD.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER delete_job_lines AFTER DELETE ON jobs FOR EACH ROW EXECUTE FUNCTION delete_job_lines();
