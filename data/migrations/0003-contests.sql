ALTER TABLE contests ADD why TEXT NOT NULL DEFAULT ''; -- why it was called off
ALTER TABLE entries ADD absent INTEGER NOT NULL DEFAULT 0;

-- Only tournaments that staff host count on the board. A finished season's board stays as it was.
ALTER TABLE contests ADD by_staff INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET by_staff = 1 WHERE is_duel = 0 AND (
    EXISTS (
        SELECT 1 FROM tables
        WHERE tables.id = contests.id AND tables.guild = contests.guild
            AND tables.state LIKE '%"capped":false%'
    ) OR EXISTS (
        SELECT 1 FROM entries JOIN casinos USING (guild)
        WHERE contest = contests.id AND won = 1 AND entries.season < casinos.season
    )
);

ALTER TABLE contests ADD invited INTEGER NOT NULL DEFAULT 0; -- a duel's other player
ALTER TABLE contests ADD ended_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX contests_by_end ON contests (guild, ended_at);
