-- Who has been erased, so that a restore can erase them again. mark is a hash, as in erasures. With
-- guild -1 it stands for a person in every server, or for a whole server.
CREATE TABLE erasure_log (
    guild        INTEGER NOT NULL,
    mark         TEXT    NOT NULL,
    last_account INTEGER NOT NULL, -- anyone's newest at the time, so a later one is a return
    PRIMARY KEY (guild, mark)
) WITHOUT ROWID;

-- Servers that the bot is no longer in.
CREATE TABLE removals (
    guild INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL
);
