-- The key of the last import that set this wallet, so that a resumed import does not set it again.
ALTER TABLE players ADD last_import INTEGER NOT NULL DEFAULT 0;

-- When it was handed out. day follows the server's changes of time zone, so it is not a date.
-- An older row is dated by its key, which is a Discord id.
ALTER TABLE staff_spending ADD at INTEGER NOT NULL DEFAULT 0;
UPDATE staff_spending SET at = (key >> 22) / 1000 + 1420070400;
