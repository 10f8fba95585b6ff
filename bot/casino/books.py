"""The rule books that ship in `data/books`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bot.engine import Refusal, Rules

BOOKS = ("classic", "crockfords", "vegas", "london", "european")


def rules_of(book: str, options: Mapping[str, object] | None = None) -> Rules:
    """A book's rules, with any options overridden.

    >>> rules_of("classic", {"decks": "8"}).decks
    8
    """
    name = book.strip().lower()
    if name not in BOOKS:
        raise Refusal(
            "There is no rule book {book!r}. There are: {books}.", book=book, books=", ".join(BOOKS)
        )
    return _printed(name).with_options(options or {})


@cache
def _printed(book: str) -> Rules:
    return Rules(**tomllib.loads((files("data") / "books" / f"{book}.toml").read_text("utf-8")))
