-- How many seconds Tableau's clock was ahead of this computer's when the stream was synced.
ALTER TABLE stream_states ADD COLUMN clock_lead INTEGER NOT NULL DEFAULT 0;
