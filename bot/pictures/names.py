"""People's names in pictures, whose font lacks many scripts."""

import unicodedata

from bot.pictures.canvas import has_glyph


def legible(name: str) -> str:
    """Strip a name of its ornaments. Nothing is left if its letters cannot be drawn.

    >>> [legible(name) for name in ("Ada 🦄", "Жанна", "山田 A", "שרה", "ليلى")]
    ['Ada', 'Жанна', '', '', '']
    """
    name = unicodedata.normalize("NFKC", name)
    if not all(_can_draw(character) for character in name if character.isalpha()):
        return ""
    return " ".join("".join(filter(_can_draw, name)).split())


def _can_draw(character: str) -> bool:
    """Whether the font has a character. Right-to-left ones would come out in the wrong order."""
    is_right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    return character.isprintable() and not is_right_to_left and has_glyph(character)
