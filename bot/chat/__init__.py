"""Talking to Discord: in time, in order, and whatever goes wrong with it."""
