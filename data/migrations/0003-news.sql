-- What a solo result has told a player. Whatever was earned before now counts as told.
ALTER TABLE progress ADD told INTEGER NOT NULL DEFAULT 0;
UPDATE progress SET told = experience;

ALTER TABLE badges ADD told INTEGER NOT NULL DEFAULT 0;
UPDATE badges SET told = 1;
