-- A server's challenge for one day, fixed when it is first opened.
CREATE TABLE challenges (
    guild  INTEGER NOT NULL,
    day    INTEGER NOT NULL,
    secret TEXT    NOT NULL, -- what its questions were drawn from
    paper  TEXT    NOT NULL,
    PRIMARY KEY (guild, day)
) WITHOUT ROWID;

CREATE TABLE attempts (
    player  INTEGER NOT NULL,
    day     INTEGER NOT NULL,
    guild   INTEGER NOT NULL,
    at      INTEGER NOT NULL, -- when it was begun or last answered
    answers TEXT    NOT NULL DEFAULT '',
    score   INTEGER,          -- NULL until it is finished
    reward  INTEGER NOT NULL DEFAULT 0,
    shared  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
CREATE INDEX attempts_by_day ON attempts (guild, day, score);

-- The last day attempted by someone who was then erased. mark is as in erasures.
CREATE TABLE spent_attempts (
    guild INTEGER NOT NULL,
    mark  TEXT    NOT NULL,
    day   INTEGER NOT NULL,
    PRIMARY KEY (guild, mark)
) WITHOUT ROWID;
