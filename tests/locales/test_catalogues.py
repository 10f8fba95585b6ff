"""What every translation must keep. `pytest tests/locales -k de` checks one language."""

import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.text.languages import CATALOGUE, LOCALES, language, translated
from tests.locales.faults import assert_none
from tests.locales.sources import commands, parts_of, template, text_of

LONGEST_TEXT, LONGEST_COMMAND = 100, 8000
COMMAND = re.compile(r"(?<=`)/[a-z][^`]*|(?<![\w/`}>])/[a-z]+")
MARKUP = re.compile(r"\*\*|__|~~|\|\||`|\n|^(?:-#|#+|>|-) |\]\(|https?://[^\s)]*\w", re.MULTILINE)
GROUPED = re.compile(r"\d[.,]\d{3}(?!\d)")

each_language = pytest.mark.parametrize("folder", translated())


@cache
def entries(*path):
    with LOCALES.joinpath(*path).open("rb") as file:
        return [entry for entry in read_po(file) if entry.id]


def forms(folder):
    """Each translated form beside its English, and whether it is a singular."""
    for entry in entries(folder, CATALOGUE):
        if not entry.pluralizable:
            yield entry.id, entry.string, False
            continue
        for place, text in enumerate(entry.string):
            yield entry.id[min(place, 1)], text, place == 0


def unlike(folder, find):
    pairs = [(english, text) for english, text, _ in forms(folder) if text]
    return [f"{a!r} -> {b!r}" for a, b in pairs if Counter(find(a)) != Counter(find(b))]


def fields(text):
    try:
        return {(name, *how) for _, name, *how in Formatter().parse(text) if name is not None}
    except ValueError:
        return {("an unmatched brace",)}


def commands_in(text):
    """Their names, without the values of an example."""
    return [re.match(r"/[a-z_ -]*[a-z]", found)[0] for found in COMMAND.findall(text)]


def test_the_template_is_up_to_date():
    stale = {entry.id for entry in template() if entry.id} ^ {e.id for e in entries("holecard.pot")}
    assert_none(f"run `make locales` for {each!r}" for each in stale)


@each_language
def test_it_has_all_of_the_template_and_no_more(folder):
    stale = {e.id for e in entries(folder, CATALOGUE)} ^ {e.id for e in entries("holecard.pot")}
    assert_none(f"run `make locales` for {each!r}" for each in stale)


@each_language
def test_nothing_is_untranslated_or_fuzzy(folder):
    fuzzy = [f"fuzzy: {entry.id!r}" for entry in entries(folder, CATALOGUE) if entry.fuzzy]
    assert_none(fuzzy + [repr(english) for english, text, _ in forms(folder) if not text.strip()])


@each_language
def test_values_and_their_formats_are_kept(folder):
    plurals = dict(entry.id for entry in entries(folder, CATALOGUE) if entry.pluralizable)
    faults = []
    for english, text, is_singular in forms(folder):
        needed = allowed = fields(english)
        if is_singular:
            allowed = needed | fields(plurals[english])
            needed = {field for field in needed if field[0] != "count"}
        if text and not needed <= fields(text) <= allowed:
            faults.append(f"{english!r} -> {text!r}")
    assert_none(faults)


@each_language
def test_commands_keep_their_names(folder):
    assert_none(unlike(folder, commands_in))


@each_language
def test_markup_is_kept(folder):
    assert_none(unlike(folder, MARKUP.findall))


@each_language
def test_no_comma_or_dot_groups_digits(folder):
    """Only a space reads the same in every language when it is typed back."""
    assert_none(repr(text) for _, text, _ in forms(folder) if GROUPED.search(text))


@each_language
def test_slash_commands_fit(folder):
    translate, faults = language(folder).translate, set()
    for command in commands():
        size = 0
        for part in parts_of(command):
            english = text_of(part)
            text = translate(english)
            if len(text) > LONGEST_TEXT:
                faults.add(f"{len(text)} characters, over {LONGEST_TEXT}: {text!r}")
            # Discord counts the longest wording of each field, whatever its language.
            size += max(len(language(each).translate(english)) for each in ("en", *translated()))
            size += len(str(part.get("value", part["name"])))
        if size > LONGEST_COMMAND:
            faults.add(f"/{command['name']} has {size} characters, over {LONGEST_COMMAND}")
    assert_none(sorted(faults))
