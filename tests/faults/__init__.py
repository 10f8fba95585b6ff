"""The real bot under faults: a seeded simulation on a fake clock, and real kills under load."""
