-- A player's place on the counting path of /train.
CREATE TABLE pupils (
    player  INTEGER NOT NULL,
    turn    INTEGER NOT NULL, -- one more for each answer, and for each try begun
    stage   INTEGER NOT NULL,
    passed  INTEGER NOT NULL, -- bit n is set once stage n is passed
    rules   INTEGER NOT NULL, -- a checksum of the rules that this try is under
    answers TEXT    NOT NULL, -- those of this try, with spaces between
    PRIMARY KEY (player)
) WITHOUT ROWID;
