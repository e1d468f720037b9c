-- What a row that access depends on held before each change: a JSON object, or null if there was no such row. An
-- empty `id` stands for the parent's whole list, and its `was` says whether that list was known.
CREATE TABLE access_history (
    n INTEGER PRIMARY KEY AUTOINCREMENT, seen_at TEXT NOT NULL, kind TEXT NOT NULL, parent_id TEXT, id TEXT NOT NULL, was TEXT
);

-- `history_mark` is the last row of access_history when the review began.
CREATE TABLE reviews (
    n INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE COLLATE NOCASE, project_id TEXT NOT NULL,
    project_path TEXT NOT NULL, started_at TEXT NOT NULL, synced_at TEXT, history_mark INTEGER NOT NULL, closed_at TEXT,
    evidence TEXT
);
CREATE TABLE review_lines (
    n INTEGER PRIMARY KEY AUTOINCREMENT, review INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    line TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, id TEXT NOT NULL, path TEXT NOT NULL, project_id TEXT NOT NULL,
    scope TEXT NOT NULL, grantee_kind TEXT NOT NULL, grantee_id TEXT NOT NULL, grantee TEXT NOT NULL,
    capabilities TEXT NOT NULL, people INTEGER, is_new INTEGER
);
CREATE INDEX review_lines_by_review ON review_lines (review);
-- Every word that was given. The last for a line counts.
CREATE TABLE review_decisions (
    n INTEGER PRIMARY KEY AUTOINCREMENT, line TEXT NOT NULL REFERENCES review_lines (line) ON DELETE CASCADE,
    decision TEXT NOT NULL, note TEXT, reviewer TEXT NOT NULL, decided_at TEXT NOT NULL
);
CREATE INDEX review_decisions_by_line ON review_decisions (line);
-- The plans that were made to close a review. Those that were applied are in the journal.
CREATE TABLE review_plans (review INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE, plan_id TEXT NOT NULL);
