"""Backups and restores, and the register that tells a backup from the database in use."""
