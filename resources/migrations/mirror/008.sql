CREATE TABLE alert_recipients_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, UNIQUE (parent_id, id)
);

-- One row for each item, person and day.
CREATE TABLE visits_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, item_id TEXT, user_name TEXT, views INTEGER,
    last_viewed_at TEXT
);
CREATE INDEX visits_by_item ON visits_rows (item_id);
