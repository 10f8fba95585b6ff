-- What a server's shop sells. A row never changes: a new price is a new row, with a new id.
CREATE TABLE wares (
    id      INTEGER NOT NULL,
    guild   INTEGER NOT NULL,
    role    INTEGER NOT NULL, -- 0 for a title
    title   TEXT    NOT NULL, -- empty for a role
    days    INTEGER NOT NULL, -- 0 if it is for good
    price   INTEGER NOT NULL,
    sponsor INTEGER NOT NULL, -- the player who listed it
    PRIMARY KEY (guild, id)
) WITHOUT ROWID;

-- What was bought, as it was listed then. key is that of its transfer.
CREATE TABLE purchases (
    player INTEGER NOT NULL,
    key    INTEGER NOT NULL,
    guild  INTEGER NOT NULL,
    role   INTEGER NOT NULL,
    title  TEXT    NOT NULL,
    days   INTEGER NOT NULL,
    price  INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    state  TEXT    NOT NULL, -- pending, delivered or refunded
    worn   INTEGER NOT NULL, -- 1 for the title that the player wears
    PRIMARY KEY (player, key)
) WITHOUT ROWID;
CREATE INDEX purchases_pending ON purchases (guild) WHERE state = 'pending';
