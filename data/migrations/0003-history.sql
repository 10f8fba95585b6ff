-- A contest's rounds belong to no season, and their ids do not tell their order.
CREATE INDEX seats_in_contests ON seats (player, at, round) WHERE season = 0;
