"""Learning the game: help, a first lesson, the rules and the strategy chart."""
