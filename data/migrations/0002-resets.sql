-- A season that is ending, a slice at a time. While its row is here, a trigger on transfers lets
-- nothing else move that server's chips.
CREATE TABLE resets (
    guild  INTEGER PRIMARY KEY,
    season INTEGER NOT NULL,
    start  INTEGER NOT NULL,
    key    INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    done   INTEGER NOT NULL -- the last player whose standing is kept and whose wallet is reset
);
CREATE INDEX players_by_guild ON players (guild, id);
CREATE INDEX erasures_forfeiting ON erasures (guild) WHERE forfeits_start = 1;
