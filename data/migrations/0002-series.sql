-- A tournament that repeats in a channel.
CREATE TABLE series (
    guild     INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    parent    INTEGER NOT NULL, -- the channel that a thread is in, or 0
    host      INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    buy_in    INTEGER NOT NULL,
    prize     INTEGER NOT NULL,
    role      INTEGER NOT NULL,
    every     INTEGER NOT NULL, -- in days
    first_at  INTEGER NOT NULL, -- the rest start at this time of day, by the server's clock
    wait      INTEGER NOT NULL, -- how long each lobby is open
    next_at   INTEGER NOT NULL, -- the first start whose lobby has not been opened
    contest   INTEGER NOT NULL, -- the last one that it opened
    listed_at INTEGER NOT NULL, -- the last start that was offered to the server's events
    event     INTEGER NOT NULL, -- that start's event, or 0
    PRIMARY KEY (guild, channel)
) WITHOUT ROWID;
