CREATE TABLE virtual_connections_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, project_id TEXT, owner_id TEXT,
    created_at TEXT, updated_at TEXT, is_certified INTEGER, has_extracts INTEGER, webpage_url TEXT
);

CREATE TABLE virtual_connection_links_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, type TEXT, server_address TEXT,
    server_port TEXT, user_name TEXT, UNIQUE (parent_id, id)
);

CREATE TABLE data_alerts_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, view_id TEXT, owner_id TEXT,
    frequency TEXT, public INTEGER, suspended INTEGER, created_at TEXT, updated_at TEXT
);

CREATE TABLE collections_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, description TEXT, owner_id TEXT
);

CREATE TABLE recycle_bin_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT, item_kind TEXT, original_path TEXT,
    owner_id TEXT, deleter_id TEXT, created_at TEXT, updated_at TEXT
);

CREATE TABLE labels_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, item_id TEXT, item_kind TEXT, value TEXT,
    category TEXT, message TEXT, is_active INTEGER, is_elevated INTEGER
);
CREATE INDEX labels_by_item ON labels_rows (item_id);

ALTER TABLE datasource_connections_rows ADD COLUMN oauth_managed_keychain INTEGER;
ALTER TABLE workbook_connections_rows ADD COLUMN oauth_managed_keychain INTEGER;
ALTER TABLE subscriptions_rows ADD COLUMN custom_view_id TEXT;
ALTER TABLE subscriptions_rows ADD COLUMN refresh_extract_triggered INTEGER;
