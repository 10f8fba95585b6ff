"""Balances, free chips, gifts, and the buy-ins of tournaments and duels."""
