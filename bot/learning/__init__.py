"""Learning the game: drills and the daily challenge. No I/O and no clock."""
