"""Holecard: blackjack for Discord."""

import sys

from bot.aliases import Aliases

sys.meta_path.append(Aliases())
