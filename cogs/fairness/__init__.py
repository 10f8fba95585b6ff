"""Checking the shuffle: `/fair` and `/verify`."""
