-- The names of the fields that have no formula or description. Each is in the search index once, for all its fields.
CREATE TABLE lineage_names (n INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);

-- The id of a permission rule only repeats three other columns, so it is neither stored nor indexed.
ALTER TABLE permissions_rows RENAME TO old_permissions;
CREATE TABLE permissions_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, parent_id TEXT NOT NULL, scope TEXT, grantee_kind TEXT, grantee_id TEXT,
    allowed TEXT NOT NULL, denied TEXT NOT NULL, id TEXT AS (scope || ' ' || grantee_kind || ' ' || grantee_id)
);
INSERT INTO permissions_rows SELECT n, parent_id, scope, grantee_kind, grantee_id, allowed, denied FROM old_permissions;
DROP TABLE old_permissions;
CREATE INDEX permissions_by_item ON permissions_rows (parent_id);
