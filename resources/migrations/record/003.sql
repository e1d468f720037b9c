-- A JSON object of what the engine keeps about a step besides its values: its premises, whether part of it took
-- effect, and which step it takes back. Null in steps that were journalled before there were premises.
ALTER TABLE journal_rows ADD COLUMN state TEXT;
CREATE INDEX plans_by_undone ON plans (undoes) WHERE undoes IS NOT NULL;
