"""The duel: a game of skill for two, with a house to play, a review and a rating."""
