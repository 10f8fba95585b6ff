"""Putting chosen cards on top of the next shoes."""

from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

from bot.engine import Shoe, read_cards


@contextmanager
def stacked_shoes():
    """Yields a function that stacks one more shoe. It stays stacked when it is rebuilt."""
    waiting, tops, fair = deque(), {}, Shoe.__getitem__

    def card(shoe, position):
        if shoe.secret not in tops:
            tops[shoe.secret] = waiting.popleft() if waiting else []
        top = tops[shoe.secret]
        return top[position] if position < len(top) else fair(shoe, position)

    with patch.object(Shoe, "__getitem__", card):
        yield lambda cards: waiting.append(read_cards(cards))
