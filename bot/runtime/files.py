"""Where Holecard keeps its files by default, and how it reads text however that was saved."""

import platformdirs

DATA_FOLDER = platformdirs.user_data_path("holecard", appauthor=False)


def decoded(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252. A byte order mark is dropped; line ends are kept.

    >>> [decoded("Zoë".encode(way)) for way in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    ['Zoë', 'Zoë', 'Zoë', 'Zoë']
    """
    from bs4.dammit import UnicodeDammit  # slow to load

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
