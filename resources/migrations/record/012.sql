-- An export of a view is noted under its workbook, with the id of the user who was signed in.
ALTER TABLE own_downloads ADD COLUMN exported_by TEXT;
CREATE INDEX own_exports_by_time ON own_downloads (at) WHERE exported_by NOT NULL;

-- The files of a batch of exports that has not reached its end. `batch` and `job` are hashes, and `files` is JSON.
CREATE TABLE export_progress (
    batch TEXT NOT NULL, job TEXT NOT NULL, files TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (batch, job)
) WITHOUT ROWID;

CREATE TABLE saved_exports (name TEXT PRIMARY KEY COLLATE NOCASE, batch TEXT NOT NULL, last_run_at TEXT) WITHOUT ROWID;
