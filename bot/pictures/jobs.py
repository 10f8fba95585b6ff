"""Drawing for the worker, which alone loads Pillow, and must not load discord.py."""

from bot.engine import DECK

BACK, TURNING = "back", "turning"
"""The hole card, face down and half turned."""


def picture(name: str) -> bytes:
    """Draw the emoji of this name."""
    from bot.pictures import badges, cards

    if name in DECK:
        return cards.face(name)
    if name in (BACK, TURNING):
        return cards.back() if name == BACK else cards.turning()
    return badges.badge(name)
