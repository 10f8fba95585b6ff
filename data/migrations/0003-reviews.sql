-- Finished duels that the worker has yet to judge.
CREATE TABLE unjudged (
    duel  INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    PRIMARY KEY (duel)
) WITHOUT ROWID;

-- A judged duel, as one of its players sees it.
CREATE TABLE duel_reviews (
    player INTEGER NOT NULL,
    duel   INTEGER NOT NULL,
    review TEXT    NOT NULL, -- JSON
    PRIMARY KEY (player, duel)
);

-- A rating as it stands in a season. A player's first duel of the next one carries it on.
CREATE TABLE duel_ratings (
    guild  INTEGER NOT NULL,
    season INTEGER NOT NULL,
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,
    error  DOUBLE PRECISION NOT NULL,
    weight DOUBLE PRECISION NOT NULL,
    duels  INTEGER NOT NULL,
    PRIMARY KEY (guild, season, player)
) WITHOUT ROWID;
CREATE INDEX duel_ratings_of_player ON duel_ratings (player, season);
