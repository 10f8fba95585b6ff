-- A row without a wallet only names an owner in the log. A wallet is listed on the boards once its
-- chips have moved; the trigger on transfers sees to that.
ALTER TABLE players ADD has_wallet INTEGER NOT NULL DEFAULT 1;
ALTER TABLE players ADD listed INTEGER NOT NULL DEFAULT 1;

-- Format 1 listed anyone who looked. Each test here stops at the first transfer that fits.
UPDATE players SET listed = 0 WHERE CASE
    WHEN EXISTS (
        SELECT 1 FROM transfers WHERE payer = players.id AND payer > 0
            AND reason IN ('bet', 'gift', 'set', 'import')
    ) THEN FALSE
    WHEN EXISTS (
        SELECT 1 FROM transfers WHERE payee = players.id AND payee > 0
            AND reason IN ('daily', 'top-up', 'import')
    ) THEN FALSE
    -- A wallet with no starting chips is an erased person's, which others cannot bring back.
    WHEN NOT EXISTS (
        SELECT 1 FROM transfers WHERE payee = players.id AND payee > 0 AND reason = 'start'
    ) THEN TRUE
    ELSE NOT EXISTS (
        SELECT 1 FROM transfers WHERE payee = players.id AND payee > 0
            AND reason IN ('gift', 'grant', 'set')
    )
END;

-- Finished seasons now show those who have left. Imported ex-members who never played stay out.
ALTER TABLE standings ADD listed INTEGER NOT NULL DEFAULT 1;
UPDATE standings SET listed = 0 WHERE player IN (
    SELECT id FROM players WHERE present = 0 AND NOT EXISTS (
        SELECT 1 FROM transfers WHERE payer = players.id AND payer > 0 AND reason = 'bet'
    ) AND NOT EXISTS (
        SELECT 1 FROM transfers WHERE payee = players.id AND payee > 0 AND reason = 'start'
    )
);

DROP INDEX players_by_worth;
CREATE INDEX players_by_worth ON players (guild, present, listed, (balance + staked));

-- An erasure costs the starting chips for one season. Its mark stays, so that the person stays gone.
ALTER TABLE erasures ADD forfeits_start INTEGER NOT NULL DEFAULT 1;

-- The scores that erased people had in finished seasons, so that nobody moves up. It names no one.
CREATE TABLE vacated (
    guild  INTEGER NOT NULL,
    season INTEGER NOT NULL,
    board  TEXT    NOT NULL,
    score  INTEGER NOT NULL
);
CREATE INDEX vacated_by_score ON vacated (guild, season, board, score);

-- A transfer stays within one purse. Purse 0 is the wallet, whose sums are in players, where the
-- boards' index needs them. Any other purse's are here.
ALTER TABLE transfers ADD purse INTEGER NOT NULL DEFAULT 0;
CREATE TABLE purses (
    purse   INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0,
    staked  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (purse, player),
    CONSTRAINT purse_wallet_not_negative CHECK (balance >= 0),
    CONSTRAINT purse_stake_not_negative CHECK (staked >= 0)
) WITHOUT ROWID;

-- A wager that can return more than threefold reserves the rest, so that its win always fits.
ALTER TABLE transfers ADD reserve INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD reserved INTEGER NOT NULL DEFAULT 0
    CONSTRAINT reserve_wallet_limit CHECK (balance + 3 * staked + reserved <= 100000000000000);

-- The purse that a table's stakes came from.
ALTER TABLE tables ADD purse INTEGER NOT NULL DEFAULT 0;

-- What each press changed at a crowd table since it was last stored whole, so that a press writes
-- one small row however many are playing. staked is what it added to that player's stakes.
CREATE TABLE table_changes (
    id      INTEGER NOT NULL,
    guild   INTEGER NOT NULL,
    version INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    staked  INTEGER NOT NULL,
    change  TEXT    NOT NULL,
    PRIMARY KEY (id, guild, version)
) WITHOUT ROWID;
