-- A player's answers in /train. Their number is also the turn of the next question.
CREATE TABLE trainees (
    player        INTEGER NOT NULL,
    answers       INTEGER NOT NULL,
    correct       INTEGER NOT NULL,
    counts_right  INTEGER NOT NULL,
    last_question TEXT    NOT NULL, -- with last_answer, so that a double tap draws the same verdict
    last_answer   TEXT    NOT NULL,
    last_at       DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player)
) WITHOUT ROWID;

-- How well a player knows a cell of the chart. Where other rules give it another move, it is new.
CREATE TABLE memories (
    player INTEGER NOT NULL,
    kind   TEXT    NOT NULL, -- hard, soft or pair
    points INTEGER NOT NULL,
    up     INTEGER NOT NULL,
    move   TEXT    NOT NULL,
    level  INTEGER NOT NULL,
    turn   INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    slips  INTEGER NOT NULL, -- their mistakes on it in play, as of that turn
    PRIMARY KEY (player, kind, points, up, move)
) WITHOUT ROWID;
