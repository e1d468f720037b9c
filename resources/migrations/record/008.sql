-- The address of the server that a plan or a review was made on, and as a JSON array those at which the site had been
-- reached before. An earlier one gets its server only if the site has always had the same one.
ALTER TABLE plans ADD COLUMN server TEXT;
ALTER TABLE plans ADD COLUMN earlier_servers TEXT;
UPDATE plans SET server = (SELECT min(server) FROM site HAVING count(DISTINCT server) = 1);
ALTER TABLE reviews ADD COLUMN server TEXT;
ALTER TABLE reviews ADD COLUMN earlier_servers TEXT;
UPDATE reviews SET server = (SELECT min(server) FROM site HAVING count(DISTINCT server) = 1);
