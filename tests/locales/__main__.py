"""`make locales`: write the template from the source, and merge it into each catalogue."""

from babel.messages.pofile import read_po, write_po

from bot.text.languages import CATALOGUE, LOCALES, translated
from tests.locales.sources import template


def write(path, catalogue):
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    source = template()
    write(LOCALES / "holecard.pot", source)
    for folder in translated():
        path = LOCALES / folder / CATALOGUE
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
        lacking = sum(not all(m.string if m.pluralizable else [m.string]) for m in catalogue)
        print(f"{folder}: {lacking} of {len(catalogue)} left to translate")
