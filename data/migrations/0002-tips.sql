-- Whether a player's solo results name their mistakes.
ALTER TABLE players ADD tips INTEGER NOT NULL DEFAULT 1;
