"""Roles that the bot gives as prizes, and takes back."""
