"""The panel has every setting, and its pages fit Discord's limits with room for translation."""

from dataclasses import fields

import pytest

from bot.casino import LONGEST_LIST, Casino
from bot.casino.edits import value_of
from bot.engine.rules import OPTIONS
from bot.views.panel import answers, pages
from bot.views.panel.game import CHANNEL
from bot.views.panel.ids import SERVER, Spot
from bot.views.panel.kinds import Choice, Typed
from bot.views.panel.topics import SETTINGS, TOPIC_OF, TOPICS

LONGEST_ID = 2**64 - 1
LONGER = 1.3
"""How much longer than the English a translation may be."""
IDS = [LONGEST_ID - number for number in range(2 * LONGEST_LIST)]
FULL = Casino(
    channels=IDS[:LONGEST_LIST],
    roles=IDS[:LONGEST_LIST],
    channel_books={str(id): "crockfords" for id in IDS[LONGEST_LIST // 2 :][:LONGEST_LIST]},
    channel_kinds={str(id): "seats" for id in IDS[:LONGEST_LIST]},
    channel_limits={str(id): {"min_bet": 10**9, "max_bet": 10**9} for id in IDS[:LONGEST_LIST]},
)


def spot_of(topic):
    return Spot(*IDS[:3]) if topic is CHANNEL else SERVER


def test_every_setting_and_rule_option_is_on_one_page():
    kept_by_the_bot = {"season", "options", "leader_sponsors", "long_day"}
    wanted = {field.name for field in fields(Casino)} - kept_by_the_bot | set(OPTIONS)
    assert {key.partition(".")[0] for key in SETTINGS} == wanted
    assert len(SETTINGS) == sum(len(topic.settings) for topic in TOPICS.values())


def test_every_value_of_a_rule_is_offered():
    for key, values in OPTIONS.items():
        if isinstance(kind := SETTINGS[key].kind, Choice):
            assert set(kind.labels) == set(values), key


def screens():
    yield pages.overview(FULL)
    yield answers.changed(FULL, Casino())
    for topic in TOPICS.values():
        yield pages.topic_page(FULL, topic)
        yield pages.topic_page(FULL, topic, spot_of(topic))
        for setting in topic.settings:
            if not isinstance(setting.kind, Typed):
                yield pages.setting_page(FULL, setting, spot_of(topic))


def test_the_fullest_pages_fit():
    for screen in screens():
        assert len(screen.embed.description) * LONGER <= 4096, screen.embed.title
        assert len(screen.rows) <= 5
        assert all(1 <= len(row) <= 5 for row in screen.rows)
        parts = [part for row in screen.rows for part in row]
        assert len({part["custom_id"] for part in parts}) == len(parts)
        for part in parts:
            assert len(part["custom_id"]) <= 100
            assert len(part.get("label", "")) * LONGER <= 80
            assert len(part.get("options", ())) <= 25


@pytest.mark.parametrize("key", [key for key, s in SETTINGS.items() if isinstance(s.kind, Typed)])
def test_a_form_fits_and_takes_back_what_it_shows(key):
    setting, spot = SETTINGS[key], spot_of(TOPIC_OF[key])
    form = pages.form(FULL, setting, spot)
    assert len(form.custom_id) <= 100
    assert len(form.title) * LONGER <= 45
    for label in form.children:
        assert len(label.text) * LONGER <= 45
        assert len(label.description) * LONGER <= 100
    [box] = [each.component for each in form.children if each.component.custom_id.startswith(key)]
    assert setting.kind.read(box.default or "", FULL) == value_of(FULL, key, spot.id)
