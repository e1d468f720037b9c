-- For a site with no usage statistics: how often each workbook's views had been opened when they were last all read,
-- and since when no sync has seen that change. `has_changed` is 0 while that is the first reading.
CREATE TABLE view_counts (
    id TEXT PRIMARY KEY, views INTEGER NOT NULL, same_since TEXT NOT NULL, has_changed INTEGER NOT NULL,
    read_at TEXT NOT NULL
) WITHOUT ROWID;
