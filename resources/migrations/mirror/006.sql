-- A random stamp for each stream, replaced whenever its rows change. What was worked out from the rows holds for as
-- long as the stamps do.
CREATE TABLE revisions (stream TEXT PRIMARY KEY, stamp INTEGER NOT NULL) WITHOUT ROWID;

-- The revisions at which a sync last found no item whose own calls were due.
ALTER TABLE stream_states ADD COLUMN settled_at TEXT;
