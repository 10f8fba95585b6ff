-- A tournament or a duel. It is played at the table that has the same id, and in that purse.
CREATE TABLE contests (
    id        INTEGER PRIMARY KEY,
    guild     INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    is_duel   INTEGER NOT NULL,
    state     TEXT    NOT NULL, -- lobby, running, finished or called-off
    starts_at INTEGER NOT NULL,
    role      INTEGER NOT NULL, -- the winner's, or 0
    announced INTEGER NOT NULL DEFAULT 0,
    host      INTEGER NOT NULL DEFAULT 0,
    opened_at INTEGER NOT NULL DEFAULT 0,
    owes_ping INTEGER NOT NULL DEFAULT 0 -- it has begun, and its entrants have yet to be told
);
CREATE INDEX contests_by_channel ON contests (guild, channel, id);
CREATE INDEX contests_unannounced ON contests (guild) WHERE announced = 0;
CREATE UNIQUE INDEX contests_one_a_channel ON contests (guild, channel)
    WHERE is_duel = 0 AND state IN ('lobby', 'running');

-- A player's part in a contest. place is NULL until it has finished.
-- For a capped entry, lost and gained count as gifts: the most that they could be while the
-- contest is open, and then what they were, on the day that it ended.
CREATE TABLE entries (
    contest INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    guild   INTEGER NOT NULL,
    season  INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    paid    INTEGER NOT NULL,
    capped  INTEGER NOT NULL,
    lost    INTEGER NOT NULL,
    gained  INTEGER NOT NULL DEFAULT 0,
    place   INTEGER,
    stack   INTEGER NOT NULL DEFAULT 0,
    prize   INTEGER NOT NULL DEFAULT 0,
    won     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, contest)
) WITHOUT ROWID;
CREATE INDEX entries_by_contest ON entries (contest);
CREATE INDEX entries_won ON entries (guild, season, at) WHERE won = 1;
