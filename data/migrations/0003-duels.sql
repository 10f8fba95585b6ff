-- A finished duel, with every bet, card and move. id is its contest's.
CREATE TABLE duels (
    id     INTEGER PRIMARY KEY,
    guild  INTEGER NOT NULL,
    record TEXT    NOT NULL
);
