-- What Tableau says of a job when it is asked for singly; the list has neither the notes nor the item.
CREATE TABLE job_notes (id TEXT PRIMARY KEY, notes TEXT NOT NULL, target_id TEXT) WITHOUT ROWID;

-- `destination` is only the scheme and host, since the rest of the address is a secret.
CREATE TABLE webhooks_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, event TEXT, destination TEXT,
    is_enabled INTEGER, status_change_reason TEXT, owner_id TEXT
);
