-- Jobs that Tabwarden started. `ended_at` is null for as long as one is to be followed.
CREATE TABLE started_jobs_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, action TEXT, target_id TEXT,
    outcome TEXT NOT NULL, detail TEXT, started_at TEXT NOT NULL, ended_at TEXT
);

-- Tableau's webhook calls. `id` is a hash of what a call says, so that it counts once.
CREATE TABLE callbacks (
    id TEXT PRIMARY KEY, event_type TEXT NOT NULL, resource_id TEXT NOT NULL, received_at TEXT NOT NULL, handled_at TEXT
);
CREATE INDEX callbacks_open ON callbacks (received_at) WHERE handled_at IS NULL;

-- What is worth telling, and each delivery of it. `target` is the name of a channel, never its address.
CREATE TABLE events (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, type TEXT NOT NULL, title TEXT NOT NULL, detail TEXT,
    item_id TEXT, occurred_at TEXT NOT NULL
);
CREATE TABLE outbox_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, target TEXT NOT NULL, state TEXT NOT NULL,
    attempts INTEGER NOT NULL, next_try_at TEXT, detail TEXT, UNIQUE (id, target)
);

-- How far each reader of a log has come.
CREATE TABLE marks (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The findings that have been told of. A row with an empty id says that its rule has been run.
CREATE TABLE known_findings (rule TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (rule, id)) WITHOUT ROWID;
