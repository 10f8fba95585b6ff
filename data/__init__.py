"""Shipped resources: migrations, rule books and the font. Never written to."""
