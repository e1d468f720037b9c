-- From when the record's access_history, undone from these rows, gives the past. It is here so that a rebuild resets it.
CREATE TABLE access_history_start (since TEXT NOT NULL);
