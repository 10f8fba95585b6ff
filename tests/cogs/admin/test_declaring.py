"""A feature's one declaration gives it a stored value, a control, a log line and a command."""

import pytest

from bot.casino import Casino, declaring
from bot.casino.casinos import Casinos
from bot.casino.declaring import Command, Option, Setting, declared
from bot.casino.kinds import SWITCH, Mention
from bot.casino.log import Action
from bot.engine import Message
from cogs.admin.views.log import sentence
from tests.cogs.admin.test_panel import opened
from tests.support.books import GUILD, new_actor

JACKPOTS = Command("jackpots", "Turn jackpots on or off.")


@pytest.fixture(autouse=True)
def jackpots():
    @declared
    class Jackpots:
        jackpots: bool = Setting(
            Message("Jackpots"), SWITCH, Message("Whether"), "chips", [Option(JACKPOTS, "on")]
        ).starts_as(True)
        jackpot_role: int = Setting(
            Message("Jackpot role"), Mention(), Message("Who"), "chips"
        ).starts_as(0)

    yield Jackpots
    for key in ("jackpots", "jackpot_role"):
        declaring.SETTINGS.pop(key, None)


async def test_it_has_a_command_a_line_in_the_panel_and_one_in_the_log(owner):
    assert "Jackpots: on → off" in (await owner.run("casino jackpots", on=False)).text.replace(
        "*", ""
    )
    assert "Jackpots: off" in (await opened(owner, "chips")).text.replace("*", "")
    assert "Jackpots: on → off" in (await owner.run("casino log")).text


async def test_its_value_outlasts_the_removal_of_its_feature(db, jackpots):
    await Casinos(db).change(new_actor(), lambda old: old.with_values({"jackpots": False}))
    setting = declaring.SETTINGS.pop("jackpots")
    await Casinos(db).change(new_actor(), lambda old: old.with_values({"hints": False}))
    declaring.add(setting)
    assert (await Casinos(db).get(GUILD)).of(jackpots).jackpots is False


def test_its_role_is_forgotten_once_deleted(jackpots):
    casino = Casino().with_values({"jackpot_role": 7})
    assert casino.named_roles == {7}
    assert casino.without([7]).of(jackpots).jackpot_role == 0


def test_a_line_that_no_feature_words_shows_its_code():
    assert sentence(Action.of("pay-jackpot", amount=5), "Olive", "Ann") == "Olive pay-jackpot Ann"
