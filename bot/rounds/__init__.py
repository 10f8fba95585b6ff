"""A finished round as a record, a script and a proof."""
