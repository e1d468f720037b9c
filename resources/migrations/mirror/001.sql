-- The mirror: what Tableau said, all of which a sync can fetch again.
-- Each *_rows table holds the stored columns of the stream of that name. `n` is never reused, so a selection or an
-- entry of the search index cannot come to mean another row. Times are UTC ISO 8601 text; lists are JSON arrays.

CREATE TABLE stream_states (
    stream TEXT PRIMARY KEY, state TEXT NOT NULL, detail TEXT, synced_at TEXT,
    watermark TEXT,                          -- where the next quick sync starts
    has_baseline INTEGER NOT NULL DEFAULT 0  -- listed to the end once, so later differences are changes
);

-- Which items' own calls were made, and when.
CREATE TABLE fetched (
    stream TEXT NOT NULL, parent_id TEXT NOT NULL, stamp TEXT, fetched_at TEXT,
    PRIMARY KEY (stream, parent_id)
) WITHOUT ROWID;

-- What plans wrote lately, and Tableau's lists may not show yet.
CREATE TABLE recent_writes (id TEXT PRIMARY KEY, written_at_ms INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE site_settings (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;

-- Folded text. rowid = (the stream's search slot << 40) + n.
CREATE VIRTUAL TABLE search USING fts5(text, tokenize = 'trigram case_sensitive 1', columnsize = 0);

CREATE TABLE users_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, full_name TEXT, email TEXT,
    site_role TEXT, last_login TEXT, auth_setting TEXT, domain TEXT, locale TEXT, language TEXT,
    external_auth_user_id TEXT, idp_configuration_id TEXT
);

CREATE TABLE groups_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, user_count INTEGER, domain TEXT,
    minimum_site_role TEXT, grant_license_mode TEXT, external_user_enabled INTEGER
);

CREATE TABLE group_users_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, name TEXT, UNIQUE (parent_id, id)
);
CREATE INDEX group_users_by_user ON group_users_rows (id);

CREATE TABLE group_sets_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, group_count INTEGER, group_ids TEXT,
    group_names TEXT
);

CREATE TABLE projects_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, description TEXT, parent_project_id TEXT,
    content_permissions TEXT, controlling_project_id TEXT, owner_id TEXT, created_at TEXT, updated_at TEXT,
    path TEXT  -- kept by the store
);
CREATE INDEX projects_by_parent ON projects_rows (parent_project_id);

CREATE TABLE workbooks_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, description TEXT, project_id TEXT,
    owner_id TEXT, created_at TEXT, updated_at TEXT, tags TEXT, size INTEGER, show_tabs INTEGER, has_extracts INTEGER,
    encrypt_extracts INTEGER, sheet_count INTEGER, last_published_at TEXT, location_type TEXT, content_url TEXT,
    webpage_url TEXT, default_view_id TEXT
);
CREATE INDEX workbooks_by_project ON workbooks_rows (project_id);

CREATE TABLE views_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, workbook_id TEXT, project_id TEXT,
    owner_id TEXT, created_at TEXT, updated_at TEXT, tags TEXT, total_view_count INTEGER, favorites_total INTEGER,
    sheet_type TEXT, content_url TEXT, view_url_name TEXT
);
CREATE INDEX views_by_workbook ON views_rows (workbook_id, total_view_count);

CREATE TABLE custom_views_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, view_id TEXT, workbook_id TEXT,
    owner_id TEXT, shared INTEGER, last_accessed_at TEXT, created_at TEXT, updated_at TEXT
);

CREATE TABLE datasources_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, description TEXT, project_id TEXT,
    owner_id TEXT, created_at TEXT, updated_at TEXT, tags TEXT, type TEXT, is_certified INTEGER,
    certification_note TEXT, size INTEGER, has_extracts INTEGER, encrypt_extracts INTEGER,
    use_remote_query_agent INTEGER, has_alert INTEGER, server_name TEXT, connected_workbooks_count INTEGER,
    favorites_total INTEGER, content_url TEXT, webpage_url TEXT
);

CREATE TABLE flows_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, description TEXT, project_id TEXT,
    owner_id TEXT, created_at TEXT, updated_at TEXT, tags TEXT, file_type TEXT, webpage_url TEXT
);

CREATE TABLE datasource_connections_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, type TEXT, server_address TEXT,
    server_port TEXT, user_name TEXT, embed_password INTEGER, authentication_type TEXT, query_tagging_enabled INTEGER,
    UNIQUE (parent_id, id)
);

CREATE TABLE workbook_connections_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, type TEXT, server_address TEXT,
    server_port TEXT, user_name TEXT, embed_password INTEGER, authentication_type TEXT, query_tagging_enabled INTEGER,
    datasource_id TEXT, datasource_name TEXT, UNIQUE (parent_id, id)
);

CREATE TABLE usage_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, item_kind TEXT, source TEXT, last_accessed_at TEXT,
    never_used INTEGER, hits_14_days INTEGER, hits_30_days INTEGER, hits_90_days INTEGER, hits_365_days INTEGER,
    hits_total INTEGER
);

CREATE TABLE jobs_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, status TEXT, job_type TEXT, title TEXT,
    subtitle TEXT, priority INTEGER, created_at TEXT, started_at TEXT, ended_at TEXT
);

CREATE TABLE extract_refresh_tasks_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, workbook_id TEXT, datasource_id TEXT,
    consecutive_failed_count INTEGER, type TEXT, priority INTEGER,
    schedule_id TEXT, schedule_name TEXT, frequency TEXT, next_run_at TEXT, start_time TEXT, end_time TEXT,
    interval_hours TEXT, interval_minutes TEXT, week_days TEXT, month_days TEXT
);

CREATE TABLE flow_tasks_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, flow_id TEXT,
    consecutive_failed_count INTEGER, type TEXT, priority INTEGER,
    schedule_id TEXT, schedule_name TEXT, frequency TEXT, next_run_at TEXT, start_time TEXT, end_time TEXT,
    interval_hours TEXT, interval_minutes TEXT, week_days TEXT, month_days TEXT
);

CREATE TABLE flow_runs_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, flow_id TEXT, status TEXT, started_at TEXT,
    completed_at TEXT, progress INTEGER, background_job_id TEXT
);

CREATE TABLE subscriptions_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, user_id TEXT, content_id TEXT,
    content_type TEXT, suspended INTEGER, message TEXT, attach_image INTEGER, attach_pdf INTEGER,
    send_if_view_empty INTEGER, page_orientation TEXT, page_size TEXT,
    schedule_id TEXT, schedule_name TEXT, frequency TEXT, next_run_at TEXT, start_time TEXT, end_time TEXT,
    interval_hours TEXT, interval_minutes TEXT, week_days TEXT, month_days TEXT
);

CREATE TABLE schedules_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, type TEXT, state TEXT, frequency TEXT,
    next_run_at TEXT, priority INTEGER, execution_order TEXT, created_at TEXT, updated_at TEXT
);
