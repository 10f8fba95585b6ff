"""Holecard: blackjack for Discord."""
