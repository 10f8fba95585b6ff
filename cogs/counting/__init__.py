"""Counting cards: the analysis of a set of rules, and the Counting page of `/strategy`."""
