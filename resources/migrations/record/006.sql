-- The files that Tabwarden has downloaded for itself, each with what was known of the item's use just before.
CREATE TABLE own_downloads (
    item_id TEXT NOT NULL, at TEXT NOT NULL,
    last_accessed_at TEXT, never_used INTEGER, hits_total INTEGER, view_count INTEGER
);
CREATE INDEX own_downloads_by_item ON own_downloads (item_id, at);
