CREATE TABLE alert_recipients_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, UNIQUE (parent_id, id)
);

-- One row for each item and person. `days` is a JSON object of their views, by date.
CREATE TABLE visits_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, user_name TEXT NOT NULL, days TEXT NOT NULL,
    last_viewed_at TEXT NOT NULL, UNIQUE (id, user_name)
);
CREATE INDEX users_by_name ON users_rows (name COLLATE NOCASE);
