"""The catalogues in `data/locales`. A folder there is all that a language needs.

Babel is imported late, here and in `zones`, since the worker reaches both and never needs it.
"""

from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO
from typing import Any

from bot.engine.message import ENGLISH, Language

LOCALES = files("data") / "locales"
CATALOGUE = "holecard.po"

# A space is the one way of grouping digits that reads the same when it is typed back.
_MARKS = str.maketrans({",": "\N{NO-BREAK SPACE}", ".": ","})

# Babel knows these too, but keeps megabytes of data for each language that it is asked about.
_OWN_NAMES = {
    "en": "English",
    "de": "Deutsch",
    "es": "español",
    "fr": "français",
    "pt_BR": "português (Brasil)",
}


class Translated(Language):
    """A language with a catalogue. A missing, empty or fuzzy entry falls back to English."""

    def __init__(self, catalogue: bytes) -> None:
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        compiled = BytesIO()
        write_mo(compiled, read_po(BytesIO(catalogue)))
        self._translations = GNUTranslations(BytesIO(compiled.getvalue()))

    def translate(self, template: str, plural: str | None = None, count: Any = 1) -> str:
        if plural:
            return self._translations.ngettext(template, plural, count)
        return template and self._translations.gettext(template)  # "" would fetch the header

    def number(self, english: str) -> str:
        return english.translate(_MARKS)


@cache
def translated() -> list[str]:
    """The names of the catalogues' folders, such as `de` and `pt_BR`."""
    return sorted(each.name for each in LOCALES.iterdir() if (each / CATALOGUE).is_file())


@cache
def language(name: str) -> Language:
    """Find a language by Discord's name for it, such as `pt-BR`. An unknown one is English."""
    for folder in (name.replace("-", "_"), name.partition("-")[0]):
        if folder in translated():
            return _read(folder)
    return ENGLISH.language


def is_offered(name: str) -> bool:
    return name.startswith("en") or language(name) is not ENGLISH.language


@cache
def own_names() -> dict[str, str]:
    """What each language calls itself, English first."""
    return {
        folder.replace("_", "-"): _OWN_NAMES.get(folder) or _own_name(folder)
        for folder in ("en", *translated())
    }


def _own_name(folder: str) -> str:
    from babel import Locale

    return str(Locale.parse(folder).display_name)


@cache
def _read(folder: str) -> Translated:
    return Translated((LOCALES / folder / CATALOGUE).read_bytes())
