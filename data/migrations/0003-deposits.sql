-- Chips that a player has staked away from any table, such as a buy-in. They are part of
-- players.staked. purse is the id of what they are for, and key is the transfer's that paid them in.
CREATE TABLE deposits (
    player INTEGER NOT NULL,
    purse  INTEGER NOT NULL,
    key    INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    PRIMARY KEY (player, purse)
) WITHOUT ROWID;
CREATE INDEX deposits_by_purse ON deposits (purse);

-- In format 2 the house held open buy-ins. It keeps any that a wallet has no room to stake.
INSERT INTO deposits
SELECT player, contest, contest, paid FROM entries JOIN players ON id = player
WHERE place IS NULL AND paid > 0 AND user_id IS NOT NULL
    AND players.guild NOT IN (SELECT guild FROM resets)
    AND balance + 3 * staked + reserved + 3 * (
        SELECT SUM(paid) FROM entries AS own WHERE own.player = players.id AND own.place IS NULL
    ) <= 100000000000000;

INSERT INTO transfers (key, reason, payer, payee, amount, at)
SELECT key, 'buy-in', 0, -player, amount, at
FROM deposits JOIN entries USING (player) WHERE contest = purse;
