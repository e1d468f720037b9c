-- The name lineage_edges now belongs to a documented view.
ALTER TABLE lineage_edges RENAME TO lineage_links;

-- For the column runs_a_week of workbooks and data sources.
CREATE INDEX refresh_tasks_by_workbook ON extract_refresh_tasks_rows (workbook_id) WHERE workbook_id IS NOT NULL;
CREATE INDEX refresh_tasks_by_datasource ON extract_refresh_tasks_rows (datasource_id) WHERE datasource_id IS NOT NULL;
