-- `plan_id` is the plan of this cache that made the change. `belongs_to` is the item that the changed one is a part of,
-- such as a view's workbook, and `part_of` the change that this one only followed. `facts` is JSON: what a deleted item
-- was, or the exact lists of a changed list.
ALTER TABLE changes_rows ADD COLUMN plan_id TEXT;
ALTER TABLE changes_rows ADD COLUMN belongs_to TEXT;
ALTER TABLE changes_rows ADD COLUMN part_of INTEGER;
ALTER TABLE changes_rows ADD COLUMN facts TEXT;
CREATE INDEX changes_by_leader ON changes_rows (part_of) WHERE part_of IS NOT NULL;

-- What needs attention. A row goes when it is mended. `hidden_until` is a time, or 'never' if it is dismissed for good.
CREATE TABLE concerns (
    key TEXT PRIMARY KEY, type TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, name TEXT, facts TEXT NOT NULL,
    first_seen_at TEXT NOT NULL, hidden_until TEXT
) WITHOUT ROWID;
CREATE INDEX concerns_by_item ON concerns (id, type);
CREATE INDEX concerns_in_sight ON concerns (type) WHERE hidden_until IS NOT 'never';

-- A finding with no `seen_at` stood when its audit first ran. `is_news` is 0 if a plan or a concern explains it.
ALTER TABLE known_findings ADD COLUMN name TEXT;
ALTER TABLE known_findings ADD COLUMN seen_at TEXT;
ALTER TABLE known_findings ADD COLUMN is_news INTEGER NOT NULL DEFAULT 0;
ALTER TABLE known_findings ADD COLUMN is_untold INTEGER NOT NULL DEFAULT 0;
ALTER TABLE known_findings ADD COLUMN hidden_until TEXT;
CREATE INDEX new_findings ON known_findings (rule) WHERE is_news;
CREATE INDEX untold_findings ON known_findings (rule) WHERE is_untold;
CREATE INDEX changing_events ON activity_events_rows (event_time) WHERE name NOT GLOB '*access*' AND name NOT GLOB '*login*';
CREATE INDEX journal_by_time ON journal_rows (updated_at);

-- What happened before this release is no news.
INSERT INTO marks SELECT 'reviewed changes', coalesce(max(n), 0) FROM changes_rows;
INSERT INTO marks SELECT 'reviewed access', coalesce(max(n), 0) FROM access_history;
INSERT INTO marks VALUES ('reviewed at', strftime('%Y-%m-%dT%H:%M:%SZ', 'now'));
