-- The name lineage_edges now belongs to a documented view.
ALTER TABLE lineage_edges RENAME TO lineage_links;

-- For the column runs_a_week of workbooks and data sources.
CREATE INDEX refresh_tasks_by_workbook ON extract_refresh_tasks_rows (workbook_id) WHERE workbook_id IS NOT NULL;
CREATE INDEX refresh_tasks_by_datasource ON extract_refresh_tasks_rows (datasource_id) WHERE datasource_id IS NOT NULL;

-- For what a person owns, and why an item's refresh failed.
CREATE INDEX workbooks_by_owner ON workbooks_rows (owner_id);
CREATE INDEX datasources_by_owner ON datasources_rows (owner_id);
CREATE INDEX job_notes_by_target ON job_notes (target_id) WHERE target_id IS NOT NULL;

-- A flow names a published data source together with its project.
ALTER TABLE flow_inputs ADD COLUMN project TEXT;

-- Earlier releases kept secrets that were written inside custom SQL, so the next sync reads all lineage again.
INSERT OR IGNORE INTO fetched (stream, parent_id, stamp)
SELECT 'lineage_scan', 'scan', '0 -1' WHERE EXISTS (SELECT 1 FROM lineage_rows WHERE kind = 'custom_sql');
