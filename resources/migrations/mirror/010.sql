-- What the file of each workbook and data source says. `facts` is a Document as JSON.
CREATE TABLE files_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL UNIQUE, item_kind TEXT,
    field_count INTEGER, unused_field_count INTEGER, sheet_count INTEGER,
    published_sources TEXT, local_files TEXT, idle_user_filters TEXT, text TEXT, facts TEXT
);
CREATE INDEX files_by_id ON files_rows (id);
CREATE INDEX datasources_by_content_url ON datasources_rows (content_url);
