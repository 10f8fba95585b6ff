"""Seasons, and the weekly and monthly announcements."""
