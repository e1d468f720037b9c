-- A waiting period is a workbook's, before it is archived, or a user's, before their site role is lowered. For a user,
-- `archive_id` is the new site role, `version` the role that they had, and `updated_at` their last sign-in.
ALTER TABLE retirements ADD COLUMN kind TEXT NOT NULL DEFAULT 'workbook';
-- The user was named, and so is taken whatever they own or receive.
ALTER TABLE retirements ADD COLUMN was_named INTEGER;

-- `repeats` is the line of the project's defaults, or of the workbook, that this line only repeats. A null `risk` or
-- `is_unused` is not known.
ALTER TABLE review_lines ADD COLUMN owner TEXT;
ALTER TABLE review_lines ADD COLUMN last_used_at TEXT;
ALTER TABLE review_lines ADD COLUMN is_unused INTEGER;
ALTER TABLE review_lines ADD COLUMN risk TEXT;
ALTER TABLE review_lines ADD COLUMN repeats TEXT;
UPDATE review_lines SET risk = 'high'
    WHERE instr(capabilities, 'ViewUnderlyingData') OR instr(capabilities, 'ExportXml') OR people >= 100;

-- `recorded_by` and `closed_by` are the user name of the Tableau account that was signed in.
ALTER TABLE review_decisions ADD COLUMN recorded_by TEXT;
ALTER TABLE reviews ADD COLUMN signed_off_by TEXT;
ALTER TABLE reviews ADD COLUMN closed_by TEXT;
