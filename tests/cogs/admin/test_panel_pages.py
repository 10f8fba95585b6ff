"""The panel has every setting, and its pages fit Discord's limits with room for translation."""

from dataclasses import fields

import pytest

import cogs
from bot.casino import LONGEST_LIST, Casino
from bot.casino.declaring import SETTINGS
from bot.casino.kinds import Choice, Typed
from bot.engine.rules import OPTIONS
from cogs.admin.channels import SERVER, ChannelRef
from cogs.admin.pages import CHANNEL, every_page, settings_on
from cogs.admin.views import answers, panel

cogs.modules("cog")  # which declare their settings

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


def where_of(page):
    return ChannelRef(*IDS[:3]) if page == CHANNEL.key else SERVER


def test_every_setting_and_rule_option_is_on_one_page():
    kept_by_the_bot = {"season", "options", "leader_sponsors", "long_day", "extras"}
    wanted = {field.name for field in fields(Casino)} - kept_by_the_bot | set(OPTIONS)
    assert {key.partition(".")[0] for key in SETTINGS} >= wanted
    assert {setting.page for setting in SETTINGS.values()} <= every_page().keys()


def test_every_value_of_a_rule_is_offered():
    for key, values in OPTIONS.items():
        if isinstance(kind := SETTINGS[key].kind, Choice):
            assert set(kind.labels) == set(values), key


def screens():
    yield panel.overview(FULL)
    yield answers.changed(FULL, Casino())
    for page in every_page().values():
        if page.draw:
            continue
        yield panel.settings_page(FULL, page)
        yield panel.settings_page(FULL, page, where_of(page.key))
        for setting in settings_on(page.key):
            if not isinstance(setting.kind, Typed):
                yield panel.one_setting(FULL, setting, where_of(page.key))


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
    setting, where = SETTINGS[key], where_of(SETTINGS[key].page)
    form = panel.form(FULL, setting, where)
    assert len(form.custom_id) <= 100
    assert len(form.title) * LONGER <= 45
    for label in form.children:
        assert len(label.text) * LONGER <= 45
        assert len(label.description) * LONGER <= 100
    [box] = [each.component for each in form.children if each.component.custom_id.startswith(key)]
    assert setting.kind.read(box.default or "", "chips") == FULL.value(key, where.id)
