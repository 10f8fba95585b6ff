"""Whole programs: the bot on Discord, its monitor, and the demo."""
