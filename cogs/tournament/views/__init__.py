"""What a contest shows: its lobby, its table, its standings and its podium."""
