-- Members whom staff have barred from a server's casino. It names the user, to outlast an erasure.
CREATE TABLE bars (
    guild   INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    until   INTEGER NOT NULL, -- 2^62 for one with no end
    reason  TEXT    NOT NULL,
    PRIMARY KEY (guild, user_id)
) WITHOUT ROWID;
CREATE INDEX bars_by_end ON bars (until);
