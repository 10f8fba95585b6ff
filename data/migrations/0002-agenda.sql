-- What the bot is to do for a server once a day has come there. It names no one.
CREATE TABLE agenda (
    guild  INTEGER NOT NULL,
    chore  TEXT    NOT NULL,
    season INTEGER NOT NULL, -- the one whose winners are to be named, or 0 for other chores
    day    INTEGER NOT NULL,
    PRIMARY KEY (guild, chore, season)
) WITHOUT ROWID;
CREATE INDEX agenda_by_day ON agenda (day);
