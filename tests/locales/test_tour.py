"""Every screen, read in a made-up language for leaks, and in each real one for size."""

import re
from unittest.mock import AsyncMock, patch

import pytest

from bot.casino.books import BOOKS
from bot.chat.failures import BAD_BODY
from bot.pictures.canvas import Canvas
from bot.text.languages import own_names, translated
from cogs.records.jobs import bankroll_picture
from tests.cogs.counting.support import FIGURES
from tests.locales import pseudo, rows
from tests.locales.faults import assert_none
from tests.locales.sources import commands
from tests.locales.tour import Tour

READ = {"content", "title", "description", "text", "label", "placeholder"}
NOT_WORDS = re.compile(
    r"<(?:t:|a?:)[^>]*>"  # times and emojis
    r"|`/[^`]*`"  # commands
    r"|https?://\S+"
    r"|\b(?=[a-f]*[0-9])[0-9a-f]{8,}\b"  # hashes
    r"|`python [^`]*`"
    r"|\b(?:Ds|R[hsp])\b"  # the chart's codes, which its legend explains
    r"|\b(?:Holecard|UTC)\b"
    rf"|\b(?:{'|'.join(BOOKS)})\b"  # the names of their files
    r"|\b(?:Ada|Ben|Cleo|Dev|Eve|Finn)\b"  # the players of the sample in /casino check
    r"|'user.?_id'|'balance'"  # the headings of an imported file
    rf"|{'|'.join(map(re.escape, own_names().values()))}"
)
ENGLISH = re.compile(r"[A-Za-z]{2,}|[0-9],[0-9]{3}(?![0-9])|[0-9]\.[0-9]")


@pytest.fixture
def drawn(rig, monkeypatch):
    """The words in pictures, which are laid out but not painted."""
    words = []
    monkeypatch.setattr(Canvas, "text", lambda canvas, at, text, *_, **__: words.append(text))
    monkeypatch.setattr(Canvas, "png", lambda canvas: b"\x89PNG\r\n\x1a\n")
    with patch("cogs.records.jobs.bankroll_picture", bankroll_picture):
        yield words


@pytest.fixture(autouse=True)
def no_counting_analysis(monkeypatch):
    """The tour picks many sets of rules, and each would take seconds."""
    monkeypatch.setattr("cogs.counting.store.find", AsyncMock(return_value=FIGURES))


@pytest.fixture
def in_pseudo(install):
    install(pseudo.PSEUDO, pseudo.translations())
    return set(_names(commands()))


def _names(parts):
    for part in parts:
        inner = [option for option in part.get("options", ()) if option["type"] in (1, 2)]
        yield from [f"{part['name']} {name}" for name in _names(inner)] or [part["name"]]


def _texts(part, key=None):
    """All that people read in a request's body."""
    if isinstance(part, dict):
        for name, inner in part.items():
            is_read = key == "fields" or (key, name) in (("author", "name"), ("choices", "name"))
            yield from _texts(inner, "text" if is_read else name)
    elif isinstance(part, list):
        for inner in part:
            yield from _texts(inner, key)
    elif isinstance(part, str) and key in READ:
        yield from part.splitlines()


def _leaks(lines):
    """One line for each set of words that is not translated."""
    found = {tuple(ENGLISH.findall(NOT_WORDS.sub("", line))): line for line in lines}
    return [f"{' '.join(words)}  <-  {line}" for words, line in found.items() if words]


def _too_big(world):
    return [f"{each.path}: {each.body}" for each in world.rejected if each.code == BAD_BODY]


async def test_no_word_misses_the_catalogue_or_the_casinos_own_currency(in_pseudo, drawn, venue):
    tour = Tour(venue, pseudo.PSEUDO)
    await tour.take()
    bodies = [each.body for each in venue.world.requests if "/applications/" not in each.path]
    lines = list(dict.fromkeys([*_texts(bodies), *drawn]))
    chips = [line for line in map(pseudo.narrow, lines) if re.search(r"(?i)\bchips\b", line)]
    unvisited = [f"the tour does not run /{name}" for name in in_pseudo - tour.commands]
    assert_none([*unvisited, *_leaks(lines), *chips, *_too_big(venue.world)])
    assert {pseudo.wide("Bankroll"), "Άννα"} <= set(drawn), "a picture was not drawn"


@pytest.mark.parametrize("folder", ["en", *translated()])
async def test_every_screen_fits(folder, drawn, venue):
    await Tour(venue, folder.replace("_", "-")).take()
    bodies = [each.body for each in venue.world.requests]
    assert_none([*_too_big(venue.world), *rows.wrapping(bodies)])


def test_the_estimate_of_a_row_agrees_with_a_screenshot():
    def row(*labels):
        return [{"type": 2, "style": 1, "label": label} for label in labels]

    moves = ("Hit", "Stand", "Double", "Split")
    assert rows.width(row(*moves)) == pytest.approx(256, abs=3)
    assert rows.width(row("Deal", "Again", "Leave", "Ping me")) == pytest.approx(282, abs=3)
    [fault] = rows.wrapping([{"components": row(*moves)}, {"components": row(*moves, "Surrender")}])
    assert fault.endswith("Split | Surrender")
