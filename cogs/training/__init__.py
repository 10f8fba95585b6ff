"""Drills on the chart, counting and duels, with spaced repetition."""
