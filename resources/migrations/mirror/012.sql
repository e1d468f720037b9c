CREATE TABLE pulse_metrics_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, description TEXT, datasource_id TEXT,
    fields TEXT
);
CREATE INDEX pulse_metrics_by_source ON pulse_metrics_rows (datasource_id);

-- The published sources that a flow's file names, for the flows that have no lineage.
CREATE TABLE flow_inputs (flow_id TEXT NOT NULL, name TEXT, content_url TEXT);

-- Files give more facts than earlier releases kept, so each is read again.
UPDATE fetched SET stamp = '' WHERE stream = 'files';
UPDATE stream_states SET settled_at = NULL WHERE stream = 'files';
