-- Amounts are hundredths of a chip, times are Unix seconds, and guild 0 holds the DMs.

CREATE TABLE meta (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE casinos (
    guild    INTEGER PRIMARY KEY,
    season   INTEGER NOT NULL DEFAULT 1,
    settings TEXT    NOT NULL DEFAULT '{}'
);

-- The only place that ties a wallet to a person. Erasure clears user_id, name and seed.
CREATE TABLE players (
    id           INTEGER PRIMARY KEY,
    guild        INTEGER NOT NULL,
    user_id      INTEGER,
    name         TEXT    NOT NULL,
    balance      INTEGER NOT NULL DEFAULT 0,
    staked       INTEGER NOT NULL DEFAULT 0,
    present      INTEGER NOT NULL DEFAULT 1,
    seed         TEXT    NOT NULL DEFAULT '',
    ping         INTEGER NOT NULL DEFAULT 0,
    daily_day    INTEGER NOT NULL DEFAULT 0,
    daily_streak INTEGER NOT NULL DEFAULT 0,
    topped_up_at INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user_id, guild),
    CONSTRAINT wallet_not_negative CHECK (balance >= 0),
    CONSTRAINT stake_not_negative CHECK (staked >= 0),
    -- No stake comes back more than threefold, so a win always fits under 10^12 chips.
    CONSTRAINT wallet_limit CHECK (balance + 3 * staked <= 100000000000000)
);
CREATE INDEX players_by_worth ON players (guild, present, (balance + staked));

-- Account 0 is the house, n is player n's wallet, and -n is that player's chips on tables.
-- A trigger moves players.balance and players.staked; nothing else writes them.
CREATE TABLE transfers (
    id     INTEGER PRIMARY KEY,
    key    INTEGER NOT NULL,
    reason TEXT    NOT NULL,
    payer  INTEGER NOT NULL,
    payee  INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    at     INTEGER NOT NULL,
    CONSTRAINT transfers_once UNIQUE (key, reason, payer, payee)
);
CREATE INDEX transfers_from_wallet ON transfers (payer, at) WHERE payer > 0;
CREATE INDEX transfers_to_wallet ON transfers (payee, at) WHERE payee > 0;

-- id is the channel's for a shared table, and the user's for a solo one.
CREATE TABLE tables (
    guild   INTEGER NOT NULL,
    id      INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    busy    INTEGER NOT NULL,
    stakes  TEXT    NOT NULL,
    state   TEXT    NOT NULL,
    PRIMARY KEY (id, guild)
) WITHOUT ROWID;
CREATE INDEX tables_busy ON tables (guild) WHERE busy = 1;

-- id is the interaction that placed the round's last bet, so a round settles once.
CREATE TABLE rounds (
    id      INTEGER PRIMARY KEY,
    guild   INTEGER NOT NULL,
    season  INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    channel INTEGER, -- NULL for solo
    record  TEXT    NOT NULL
);

CREATE TABLE ungraded (
    round INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL
);

CREATE TABLE seats (
    player   INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    net      INTEGER NOT NULL,
    worth    INTEGER NOT NULL, -- wallet and stakes after the round
    mistakes TEXT    NOT NULL DEFAULT '[]',
    PRIMARY KEY (player, round)
) WITHOUT ROWID;

-- Running totals, so that a leaderboard never reads the rounds. since is the period's first day.
CREATE TABLE tallies (
    span             INTEGER NOT NULL,
    since            INTEGER NOT NULL,
    guild            INTEGER NOT NULL,
    season           INTEGER NOT NULL,
    player           INTEGER NOT NULL,
    profit           INTEGER NOT NULL,
    biggest_win      INTEGER NOT NULL,
    hands            INTEGER NOT NULL,
    wins             INTEGER NOT NULL,
    blackjacks       INTEGER NOT NULL,
    longest_streak   INTEGER NOT NULL,
    unhinted         INTEGER NOT NULL DEFAULT 0,
    unhinted_correct INTEGER NOT NULL DEFAULT 0,
    rounds           INTEGER NOT NULL,
    pushes           INTEGER NOT NULL,
    wagered          INTEGER NOT NULL,
    streak           INTEGER NOT NULL,
    decisions        INTEGER NOT NULL DEFAULT 0,
    correct          INTEGER NOT NULL DEFAULT 0,
    -- Expected losses are estimates, not chips, and come in fractions of the smallest amount.
    edge_cost        DOUBLE PRECISION NOT NULL DEFAULT 0,
    mistake_cost     DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (span, since, guild, season, player)
) WITHOUT ROWID;

CREATE TABLE habits (
    player INTEGER NOT NULL,
    season INTEGER NOT NULL,
    habit  TEXT    NOT NULL,
    times  INTEGER NOT NULL,
    cost   DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, season, habit)
) WITHOUT ROWID;

-- What each wallet held when a season ended.
CREATE TABLE standings (
    guild   INTEGER NOT NULL,
    season  INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    PRIMARY KEY (guild, season, player)
) WITHOUT ROWID;

CREATE TABLE breaks (
    user_id INTEGER PRIMARY KEY,
    until   INTEGER NOT NULL
);
CREATE INDEX breaks_by_end ON breaks (until);

-- Keeps an erased person from collecting free chips afresh. It does not name their old wallet.
CREATE TABLE erasures (
    guild        INTEGER NOT NULL,
    mark         TEXT    NOT NULL,
    daily_day    INTEGER NOT NULL,
    topped_up_at INTEGER NOT NULL,
    erased_day   INTEGER NOT NULL,
    PRIMARY KEY (guild, mark)
) WITHOUT ROWID;

-- actor and subject are players. Actor 0 is the host's command line.
CREATE TABLE owner_log (
    guild   INTEGER NOT NULL,
    key     INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    actor   INTEGER NOT NULL,
    subject INTEGER,
    deed    TEXT    NOT NULL,
    PRIMARY KEY (guild, key)
) WITHOUT ROWID;
