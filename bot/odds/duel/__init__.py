"""The duel's solver. It is pure: `bot.solver` gives it its table. docs/odds.md has the method."""
