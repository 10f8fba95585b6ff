-- A player's experience, of which `earned` came on `day`. No season resets it.
CREATE TABLE progress (
    player     INTEGER PRIMARY KEY,
    experience INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    earned     INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE badges (
    player INTEGER NOT NULL,
    badge  TEXT    NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (player, badge)
) WITHOUT ROWID;

-- The last missed day that the daily streak survived.
ALTER TABLE players ADD daily_forgiven INTEGER NOT NULL DEFAULT 0;

-- One row a person, however many servers they play in, so that they get one reminder a day.
CREATE TABLE reminders (
    user_id  INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    due      INTEGER NOT NULL,
    sent_day INTEGER NOT NULL, -- the casino's day of the last one sent, or 0
    ignored  INTEGER NOT NULL, -- how many in a row had been sent by then with no claim between them
    language TEXT NOT NULL     -- as Discord named it when they asked
) WITHOUT ROWID;
CREATE INDEX reminders_by_due ON reminders (due);
