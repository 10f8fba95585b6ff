import pytest

from bot.text import words


def test_a_right_to_left_name_is_kept_from_turning_its_line():
    assert words.name("\u05d0\u05d1") == "**\u2068\u05d0\u05d1\u2069**"
    assert words.name("Zoë") == "**Zoë**"


def test_a_name_cannot_close_its_own_isolate():
    assert words.name("\u05d0\u2069\u202e.").count("\u2069") == 1


@pytest.mark.parametrize("blank", ["", "\u3164", "\u2800 \u200b", "\u200f\u034f"])
def test_a_blank_name_shows_as_someone(blank):
    assert words.name(blank) == "**Unnamed player**"
    assert len(set(words.told_apart({1: blank, 2: "\u3164"}).values())) == 2
