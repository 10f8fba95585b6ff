-- The rules that a person practises under, wherever they are.
CREATE TABLE practice_rules (
    user_id INTEGER PRIMARY KEY,
    book    TEXT NOT NULL,
    options TEXT NOT NULL -- JSON: those that differ from the book's
) WITHOUT ROWID;
