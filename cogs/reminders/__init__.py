"""A DM for those who ask, on days when their daily chips are waiting."""
