"""Leaderboards, and a role for the leader of each."""
