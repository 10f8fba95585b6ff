"""Choosing the reader, in whose language and currency a `Message` is worded."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

from bot.casino import Casino
from bot.engine.message import READER, Language, Reader
from bot.tables import Session
from bot.text import languages, words


def reader(language: str, casino: Casino | None = None) -> Reader:
    """Someone who reads this language, or the casino's if theirs is not offered."""
    if casino and not languages.is_offered(language):
        language = casino.language
    return _reader(languages.language(language), casino.chip_name if casino else Casino.chip_name)


@lru_cache(maxsize=1024)
def _reader(language: Language, chip_name: str) -> Reader:
    currency = "" if chip_name == Casino.chip_name else words.plain(chip_name)
    return Reader(language, currency.replace("\\-", "-"))  # inside a line, it needs no escape


@contextmanager
def speaking(language: str, casino: Casino | None = None) -> Iterator[None]:
    before = READER.set(reader(language, casino))
    try:
        yield
    finally:
        READER.reset(before)


def aloud(casino: Casino) -> AbstractContextManager[None]:
    """Word what a whole channel reads, in the casino's language."""
    return speaking(casino.language, casino)


def at_table(session: Session) -> AbstractContextManager[None]:
    """Word a table's message. A solo hand is in its player's language, even for a timer.

    A public one is in the casino's, once an owner has changed that from the default.
    """
    table, casino = session.table, session.casino
    is_alone = table.solo or not session.key.guild  # as at any table in a DM
    is_players = is_alone and (table.private or casino.language == Casino.language)
    return speaking(table.language if is_players else casino.language, casino)
