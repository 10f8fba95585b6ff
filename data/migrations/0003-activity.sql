-- Each server's weekly totals, which are added up from the ledger some time after play.
CREATE TABLE activity_weeks (
    guild         INTEGER NOT NULL,
    monday        INTEGER NOT NULL,
    players       INTEGER NOT NULL,
    newcomers     INTEGER NOT NULL,
    returned      INTEGER NOT NULL, -- the week before's newcomers who played in this one
    ledger_hands  INTEGER NOT NULL, -- the ledger cannot tell one box from several
    tallied_hands INTEGER NOT NULL, -- tallies can, but they are pruned and erased
    PRIMARY KEY (guild, monday)
) WITHOUT ROWID;

-- What the house paid, less what it took. The sum is in two parts, as it can outgrow 64 bits.
CREATE TABLE activity_chips (
    guild    INTEGER NOT NULL,
    monday   INTEGER NOT NULL,
    reason   TEXT    NOT NULL,
    billions INTEGER NOT NULL,
    rest     INTEGER NOT NULL,
    PRIMARY KEY (guild, monday, reason)
) WITHOUT ROWID;

-- One row, with the last transfer in those totals. It is not in meta, which copies leave out.
CREATE TABLE activity_cursor (
    id       INTEGER PRIMARY KEY,
    transfer INTEGER NOT NULL
);
