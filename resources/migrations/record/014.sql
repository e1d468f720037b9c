-- What could not be read from Tableau when the plan was made, so that it may have left something out.
ALTER TABLE plans ADD COLUMN unread TEXT;
