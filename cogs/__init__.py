"""One discord.py extension per feature. A cog translates; it holds no rules and no SQL."""
