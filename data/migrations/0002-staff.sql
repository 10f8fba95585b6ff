-- Whether a line has yet to be offered to its server's log channel.
ALTER TABLE owner_log ADD to_copy INTEGER NOT NULL DEFAULT 0;
CREATE INDEX owner_log_to_copy ON owner_log (guild) WHERE to_copy = 1;

-- What staff have handed out. mark is as in erasures, so that an erasure does not renew the cap.
CREATE TABLE staff_spending (
    mark   TEXT    NOT NULL,
    key    INTEGER NOT NULL,
    day    INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (mark, key)
) WITHOUT ROWID;

-- A player's claim to a role. A row outlives its end until the role has been taken back.
CREATE TABLE holdings (
    guild   INTEGER NOT NULL,
    role    INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    source  TEXT    NOT NULL, -- what it was won in
    sponsor INTEGER NOT NULL, -- the player who put the role up, or 0
    until   INTEGER,          -- NULL while it has no end
    state   TEXT    NOT NULL, -- owed, withheld, giving, given or theirs
    PRIMARY KEY (guild, role, player, source)
) WITHOUT ROWID;
CREATE INDEX holdings_by_player ON holdings (player);
