-- The site that the rows belong to. The record says so too, but the two files can be parted.
CREATE TABLE mirrored_site (id TEXT NOT NULL);
INSERT INTO mirrored_site SELECT value FROM site_settings WHERE key = 'id' AND value != '';

-- The database that a table's full name gives, which need not be the one that its connection opens.
ALTER TABLE lineage_rows ADD COLUMN catalog TEXT;

-- Format 4 kept less of these nodes. The next sync crawls everything, and stores them again.
UPDATE lineage_rows SET fingerprint = 0 WHERE kind IN ('table', 'embedded_datasource');
INSERT OR IGNORE INTO fetched (stream, parent_id, stamp)
SELECT 'lineage_scan', 'scan', '0 -1' WHERE EXISTS (SELECT 1 FROM lineage_rows);
