"""Tournaments, and those that repeat. A contest is one, or a duel left open by format 2."""
