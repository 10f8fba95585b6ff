"""Looking back at a finished duel: its review, and the rating that its choices earn."""
