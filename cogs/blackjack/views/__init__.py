"""Draws solo hands, tables and receipts."""
