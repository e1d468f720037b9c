-- What each project held and each user owned, as the last sync of a month left it. `kind` is project or user.
CREATE TABLE monthly_totals (
    month TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, name TEXT, workbooks INTEGER NOT NULL,
    datasources INTEGER NOT NULL, flows INTEGER NOT NULL, megabytes INTEGER, PRIMARY KEY (month, kind, id)
) WITHOUT ROWID;
CREATE TABLE months (month TEXT PRIMARY KEY, synced_at TEXT NOT NULL) WITHOUT ROWID;
