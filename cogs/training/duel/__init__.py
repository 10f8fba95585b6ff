"""The drill of duel positions. The daily challenge asks some too."""
