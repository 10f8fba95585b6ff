-- What the bot has yet to do in Discord. A row is deleted once it is done.
CREATE TABLE outbox (
    guild       INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    key         INTEGER NOT NULL,
    detail      TEXT    NOT NULL,
    destination TEXT    NOT NULL,
    user_id     INTEGER,                     -- whom it names, so that erasure finds it
    turn        INTEGER NOT NULL,            -- its place in its destination's queue
    tries       INTEGER NOT NULL DEFAULT 0,
    due         INTEGER NOT NULL DEFAULT 0,  -- when it is next tried
    doubted_at  INTEGER NOT NULL DEFAULT 0,  -- when a post began whose fate is unknown, or 0
    digests     TEXT    NOT NULL DEFAULT '', -- of the words of each such post
    unanswered  INTEGER NOT NULL DEFAULT 0,  -- 1 unless Discord said "unavailable" to them all
    PRIMARY KEY (guild, kind, key, detail)
) WITHOUT ROWID;
CREATE INDEX outbox_in_order ON outbox (guild, destination, turn);

-- What format 2 still owed.
INSERT INTO outbox (guild, kind, key, detail, destination, turn)
SELECT guild, 'log-line', key, '', 'log', ROW_NUMBER() OVER (ORDER BY at, key)
FROM owner_log WHERE to_copy = 1;

INSERT INTO outbox (guild, kind, key, detail, destination, turn)
SELECT guild, 'season-winners', season, '', 'announcements', season
FROM agenda WHERE chore = 'name-winners';
DELETE FROM agenda WHERE chore = 'name-winners';

INSERT INTO outbox (guild, kind, key, detail, destination, turn)
SELECT guild, CASE state WHEN 'running' THEN 'contest-start' ELSE 'podium' END, id, '',
    CAST(channel AS TEXT), 0
FROM contests WHERE announced = 0 AND (state = 'finished' OR (state = 'running' AND owes_ping = 1));

INSERT INTO outbox (guild, kind, key, detail, destination, turn)
SELECT guild, 'winners-role', id, '', 'winners-role', 0
FROM contests WHERE announced = 0 AND state = 'finished' AND role <> 0;

INSERT INTO outbox (guild, kind, key, detail, destination, user_id, turn)
SELECT DISTINCT holdings.guild, 'role', user_id, CAST(role AS TEXT),
    CAST(role AS TEXT) || ' ' || CAST(user_id AS TEXT), user_id, 0
FROM holdings JOIN players ON players.id = player
WHERE user_id IS NOT NULL AND (state NOT IN ('given', 'theirs') OR until = 0);

DROP INDEX owner_log_to_copy;
ALTER TABLE owner_log DROP COLUMN to_copy;
DROP INDEX contests_unannounced;
ALTER TABLE contests DROP COLUMN announced;
ALTER TABLE contests DROP COLUMN owes_ping;

CREATE INDEX holdings_by_end ON holdings (until) WHERE until IS NOT NULL;

-- Each reminder is due at this time of day, by the server's clock.
ALTER TABLE reminders ADD asked_at INTEGER NOT NULL DEFAULT 0;
UPDATE reminders SET asked_at = due - 86400;
