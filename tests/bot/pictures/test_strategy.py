import subprocess
import sys
from itertools import pairwise

import pytest
from PIL import ImageColor

from bot.casino.books import rules_of
from bot.engine import Move
from bot.odds.chart import Cell, chart
from bot.pictures.strategy import CAPTION_LINES, LOOKS, ROW, code, merged, strategy
from cogs.coach.views import chart_words
from tests.bot.pictures.looking import DARK, opened, pixels_apart, shown


@pytest.fixture(scope="module")
def classic():
    return chart(rules_of("classic"))


def test_rows_that_play_alike_are_merged(classic):
    labels = {
        title: [label for label, _ in lines] for title, lines in merged(classic, chart_words())
    }
    assert labels["Hard"] == ["5–8", "9", "10", "11", "12", "13–14", "15", "16", "17+"]
    assert labels["Soft"] == ["A2–A3", "A4–A5", "A6", "A7", "A8–A9"]
    assert labels["Pairs"] == ["2s–3s", "4s", "5s", "6s", "7s", "8s", "9s", "10s", "Aces"]


def test_a_code_names_the_fallback_unless_it_is_to_hit():
    fallbacks = (Move.HIT, Move.STAND, Move.SPLIT)
    assert [code(Cell(Move.SURRENDER, move)) for move in fallbacks] == ["R", "Rs", "Rp"]
    assert [code(Cell(move, move)) for move in fallbacks] == ["H", "S", "P"]


def test_every_move_has_its_own_tone_and_a_letter_that_stands_out_without_colour():
    tones = [[ImageColor.getcolor(colour, "L") for colour in look[1:]] for look in LOOKS.values()]
    assert all(lighter - darker >= 40 for (lighter, _), (darker, _) in pairwise(tones))
    assert all(abs(ground - ink) >= 140 for ground, ink in tones)


def test_one_changed_cell_shows_at_300_px_without_colour(classic):
    *others, aces = classic.pairs
    changed = aces._replace(cells=(*aces.cells[:-1], Cell(Move.HIT, Move.HIT)))
    charts = classic, classic._replace(pairs=(*others, changed))
    before, after = (shown(strategy(each, "Classic", chart_words()), 300, DARK) for each in charts)
    assert 100 < pixels_apart(before, after) < 400


def test_a_long_caption_wraps_and_is_cut_short(classic):
    short, long = (
        opened(strategy(classic, "six decks " * times, chart_words())) for times in (1, 500)
    )
    assert (long.width, long.height) == (short.width, short.height + (CAPTION_LINES - 1) * ROW)


def test_the_picture_does_not_load_numpy():
    script = "import sys, bot.pictures.strategy; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
