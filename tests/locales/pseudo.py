"""A language that is English in wide letters, so that any narrow word has missed the catalogue."""

import re
from string import ascii_letters, digits

from tests.locales.sources import template

PSEUDO = "de"
"""It borrows a name that Discord and `/casino language` know."""

_WIDE = {ord(narrow): ord(narrow) + 0xFEE0 for narrow in ascii_letters + digits}


def wide(text):
    """All but its values."""
    pieces = re.split(r"(\{[^{}]*\})", text)
    return "".join(piece if n % 2 else piece.translate(_WIDE) for n, piece in enumerate(pieces))


def narrow(text):
    return text.translate({wide: narrow for narrow, wide in _WIDE.items()})


def translations():
    ids = [entry.id for entry in template() if entry.id]
    return {id: wide(id) if isinstance(id, str) else tuple(map(wide, id)) for id in ids}
