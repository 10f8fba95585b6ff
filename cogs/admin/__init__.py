"""`/casino` and `/staff`: the settings, wallets and log of one server."""
