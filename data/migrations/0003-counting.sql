-- What counting is worth under a set of rules. Any row may be deleted, and is worked out again.
CREATE TABLE analyses (
    name TEXT PRIMARY KEY,
    figures TEXT NOT NULL,
    made_at INTEGER NOT NULL
);
