-- Permission rules: what one grantee has in one scope of one item. `id` is the scope, the kind and the id of the grantee.
-- Which items' rules are known is in `fetched`.
CREATE TABLE permissions_rows (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, parent_id TEXT NOT NULL, scope TEXT, grantee_kind TEXT,
    grantee_id TEXT, allowed TEXT NOT NULL, denied TEXT NOT NULL, UNIQUE (parent_id, id)
);
