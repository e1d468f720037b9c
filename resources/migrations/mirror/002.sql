-- Lineage. A row with no kind stands for a node that others refer to and that has not been read, or is gone.
CREATE TABLE lineage_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, kind TEXT, type TEXT, name TEXT, luid TEXT,
    parent INTEGER, schema TEXT, connection_type TEXT, host TEXT, data_type TEXT, description TEXT,
    text TEXT,            -- a formula or a query
    unparsed INTEGER,     -- custom SQL whose tables Tableau could not tell
    folded_name TEXT,     -- for the kinds that are found by name
    gist TEXT,            -- a formula without its layout
    other_names INTEGER, other_formulas INTEGER,
    fingerprint INTEGER,  -- of the reply that the row came from
    scan INTEGER,         -- the last one that saw it
    staged TEXT           -- a newer reply, which counts only once its scan is complete
);
CREATE INDEX lineage_by_parent ON lineage_rows (parent) WHERE parent IS NOT NULL;
CREATE INDEX lineage_by_luid ON lineage_rows (luid) WHERE luid IS NOT NULL;
CREATE INDEX lineage_by_name ON lineage_rows (folded_name) WHERE folded_name IS NOT NULL;
CREATE INDEX lineage_staged ON lineage_rows (n) WHERE staged IS NOT NULL;

-- Data flows from source to target; `kind` is an EdgeKind. `owner` is the node whose reply gave the edge: 0 if that is
-- the target, and -1 if the edge was worked out from others.
CREATE TABLE lineage_edges (
    target INTEGER NOT NULL, source INTEGER NOT NULL, kind INTEGER NOT NULL, owner INTEGER NOT NULL,
    PRIMARY KEY (target, source, kind, owner)
) WITHOUT ROWID;
CREATE INDEX lineage_edges_by_source ON lineage_edges (source);
CREATE INDEX lineage_edges_by_owner ON lineage_edges (owner) WHERE owner != 0;
