"""`holecard doctor`: whether the bot could work, found without changing anything."""
