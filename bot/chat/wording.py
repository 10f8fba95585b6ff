"""The one place where a message is put into its reader's language."""

from collections.abc import Callable

from bot.engine import Message

ENGLISH = "en-US"

LANGUAGES: dict[str, Callable[[Message], str]] = {ENGLISH: str}
"""How each language words a message, by Discord's name for it. Any other reader gets English."""


def worded(text: str, language: str) -> str:
    """Text that is not a `Message` has no template, and stays as it is.

    >>> worded(Message("Bet {most:chips} at most.", most=150_000), "fi")
    'Bet 1,500 at most.'
    """
    if not isinstance(text, Message):
        return text
    return LANGUAGES.get(language, LANGUAGES[ENGLISH])(text)
