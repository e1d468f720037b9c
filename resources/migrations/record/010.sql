-- Who sent a plan, by their Tableau user name, and why. Both are unknown for earlier plans.
ALTER TABLE plans ADD COLUMN author TEXT;
ALTER TABLE plans ADD COLUMN reason TEXT;
