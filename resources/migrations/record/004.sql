-- Who was told of which item. `notice` is a fingerprint of the words, so that nobody gets them twice.
CREATE TABLE notices_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, notice TEXT NOT NULL, user_id TEXT NOT NULL, id TEXT NOT NULL,
    kind TEXT NOT NULL, name TEXT, subject TEXT NOT NULL, deadline TEXT, email TEXT, status TEXT NOT NULL, detail TEXT,
    file TEXT, seen_at TEXT NOT NULL, UNIQUE (notice, user_id, id)
);
CREATE INDEX notices_by_item ON notices_rows (id);

-- Each workbook whose wait has begun, as it was then. `spared` is 'kept' or 'used', once that has been seen.
CREATE TABLE retirements (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, name TEXT, archive_id TEXT NOT NULL, started_at TEXT NOT NULL,
    due TEXT NOT NULL, idle_days INTEGER NOT NULL, version TEXT, updated_at TEXT, view_count INTEGER, hits INTEGER,
    revision INTEGER NOT NULL, megabytes INTEGER, refresh_tasks INTEGER, spared TEXT
);
CREATE INDEX retirements_by_item ON retirements (id);

-- Events that share a cause share a ticket.
ALTER TABLE events ADD COLUMN cause TEXT;

CREATE INDEX activity_by_view ON activity_events_rows (json_extract(payload, '$.viewLuid'))
    WHERE name = 'hist_access_view';
