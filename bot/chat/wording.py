"""Saying whom words are for. Every `Message` made meanwhile is in that reader's language."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

from bot.casino import Casino
from bot.engine.message import READER, Language, Reader
from bot.runtime import languages
from bot.tables import Session
from bot.views import words


def reader(language: str, casino: Casino | None = None) -> Reader:
    return _reader(languages.language(language), casino.chip_name if casino else Casino.chip_name)


@lru_cache(maxsize=1024)
def _reader(language: Language, chip_name: str) -> Reader:
    currency = "" if chip_name == Casino.chip_name else words.plain(chip_name)
    # It shows on buttons too, where an escape would. Inside a line, a hyphen needs none.
    return Reader(language, currency.replace("\\-", "-"))


@contextmanager
def speaking(language: str, casino: Casino | None = None) -> Iterator[None]:
    before = READER.set(reader(language, casino))
    try:
        yield
    finally:
        READER.reset(before)


def aloud(casino: Casino) -> AbstractContextManager[None]:
    """For what a whole channel reads."""
    return speaking(casino.language, casino)


def at_table(session: Session) -> AbstractContextManager[None]:
    """A solo hand is its player's, even when a timer edits it."""
    table, casino = session.table, session.casino
    return speaking(table.language if table.solo else casino.language, casino)


def worded(text: str, language: str, casino: Casino | None = None) -> str:
    """Text that is not a `Message` has no template, and stays as it is."""
    with speaking(language, casino):
        return str(text)
