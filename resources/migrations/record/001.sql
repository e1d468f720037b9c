-- The record: what no sync can bring back. No migration may drop a row of it.

-- The one site that this cache belongs to.
CREATE TABLE site (server TEXT NOT NULL, content_url TEXT NOT NULL, id TEXT NOT NULL);

CREATE TABLE plans (id TEXT PRIMARY KEY, title TEXT NOT NULL, started_at TEXT NOT NULL, undoes TEXT);

-- `before` and `after` are JSON objects of the values that a step changes; `needs` is an array of step indexes.
CREATE TABLE journal_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, plan_id TEXT NOT NULL REFERENCES plans, position INTEGER NOT NULL,
    action TEXT NOT NULL, kind TEXT NOT NULL, id TEXT, name TEXT, status TEXT NOT NULL, detail TEXT,
    "before" TEXT NOT NULL, "after" TEXT NOT NULL, updated_at TEXT NOT NULL,
    summary TEXT, warning TEXT, reason TEXT, needs TEXT, UNIQUE (plan_id, position)
);

CREATE TABLE changes_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, id TEXT NOT NULL, parent_id TEXT, name TEXT,
    change TEXT NOT NULL, field TEXT, "before" TEXT, "after" TEXT, seen_at TEXT NOT NULL
);
CREATE INDEX changes_by_item ON changes_rows (id);
CREATE INDEX changes_by_parent ON changes_rows (parent_id) WHERE parent_id IS NOT NULL;

CREATE TABLE activity_events_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, event_time TEXT, actor_id TEXT,
    content_name TEXT, payload TEXT
);
