from importlib import import_module

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.chat import commands
from bot.text import languages


def pytest_configure(config):
    """`-k es` means Spanish, and not every test under `locales`."""
    if config.option.keyword in ("en", *languages.translated()):
        config.option.keyword = f"[{config.option.keyword}]"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A function that writes a catalogue. The real ones are out of sight once it is called."""
    import_module("cogs.admin.cog")  # which lists the languages once, and should list the real ones

    def install(folder, translations, fuzzy=()):
        catalogue = Catalog(locale="de", fuzzy=False)  # for its plurals, which are as in English
        for english, text in translations.items():
            catalogue.add(english, text, flags=["fuzzy"] * (english in fuzzy))
        (tmp_path / folder).mkdir(exist_ok=True)
        with (tmp_path / folder / languages.CATALOGUE).open("wb") as file:
            write_po(file, catalogue, width=0)
        monkeypatch.setattr(languages, "LOCALES", tmp_path)
        _forget_languages()

    yield install
    _forget_languages()


def _forget_languages():
    for cached in (*vars(languages).values(), commands._languages):
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()
