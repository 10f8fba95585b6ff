-- A player's last try, in /train, at each duel position that they have got wrong.
CREATE TABLE duel_tries (
    player   INTEGER NOT NULL,
    code     TEXT    NOT NULL, -- the position
    turn     INTEGER NOT NULL,
    is_right INTEGER NOT NULL,
    PRIMARY KEY (player, code)
) WITHOUT ROWID;
