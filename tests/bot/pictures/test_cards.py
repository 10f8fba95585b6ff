import subprocess
import sys
from itertools import combinations

import pytest

from bot.chat.table.emojis import NAMES, picture
from bot.engine import DECK, Refusal
from bot.pictures.cards import face
from tests.bot.pictures.looking import DARK, LIGHT, opened, pixels_apart, shown


@pytest.fixture(scope="module")
def pack():
    return {name: picture(name) for name in NAMES}


def test_every_card_is_within_discords_limits_for_an_emoji(pack):
    for png in pack.values():
        assert opened(png).size == (128, 128)
        assert len(png) < 256 * 1024


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_no_two_cards_look_alike_at_22_px_without_colour(pack, theme):
    small = {card: shown(png, 22, theme) for card, png in pack.items()}
    for one, other in combinations(small, 2):
        assert pixels_apart(small[one], small[other]) >= (10 if one in DECK else 4), (one, other)


def test_hearts_and_diamonds_are_red_and_the_rest_black(pack):
    for card in DECK:
        red, green, _, _ = opened(pack[card]).getpixel((88, 96))
        assert green < 40
        assert (red > 180) == (card[1] in "dh")


def test_a_card_has_an_edge_on_the_light_theme(pack):
    row = [shown(pack["2c"], 22, LIGHT).getpixel((x, 17)) for x in range(1, 4)]
    assert min(row) < 200


def test_what_is_not_a_card_is_refused():
    with pytest.raises(Refusal, match="'1x' is not a card"):
        face("1x")


def test_the_package_alone_does_not_load_pillow():
    code = "import sys, bot.pictures; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
