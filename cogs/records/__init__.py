"""A player's statistics, past rounds and ledger."""
