"""Levels and badges, which are earned by good decisions."""
