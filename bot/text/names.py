"""What the readers of typed names share, such as those of time zones and units of time."""

import unicodedata

LOCALES = ("en", "de", "es", "fr", "pt")
"""The languages whose names are looked up in Babel, in this order."""


def folded(text: str) -> str:
    """Text without its case, accents or spare spaces.

    >>> folded(" São_Paulo ")
    'sao paulo'
    """
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().replace("_", " ").split())
