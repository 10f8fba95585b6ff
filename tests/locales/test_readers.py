"""Who reads which language. Ann's Discord is in German, Ben's in English, the casino in French."""

import logging
from asyncio import sleep

import pytest

from bot.chat.commands import out_of_step
from bot.chat.wording import speaking
from bot.engine import Message, Refusal
from tests.faults.store import Fate
from tests.locales import pseudo
from tests.locales.tour import set_casino

pytestmark = pytest.mark.fake_clock


GERMAN, FRENCH = "🇩🇪", "🇫🇷"
BALANCE = "See how many chips you have."


def flagged(flag):
    """English, with a flag after each sentence or label."""
    return {
        id: id + flag if isinstance(id, str) else tuple(form + flag for form in id)
        for id in pseudo.translations()
    }


def flags(message):
    text = message.text + "".join(message.buttons)
    return {flag for flag in (GERMAN, FRENCH) if flag in text}


@pytest.fixture
def catalogues(install):
    install("de", flagged(GERMAN))
    install("fr", flagged(FRENCH))


@pytest.fixture
async def abroad(catalogues, venue):
    venue.ann.locale = "de"
    await set_casino(venue.rig, venue.guild, language="fr")
    return venue


async def test_private_answers_follow_the_player_and_shared_ones_the_casino(abroad):
    ann, ben, channel = abroad.ann, abroad.ben, abroad.channel
    assert flags((await ann.slash(channel, "balance")).message) == {GERMAN}
    assert flags((await ben.slash(channel, "balance")).message) == set()
    assert flags((await ann.slash(channel, "give", user=ben, amount="?")).message) == {GERMAN}
    assert flags((await ann.slash(channel, "give", user=ben, amount="5")).message) == {FRENCH}

    table = await abroad.open_table()
    await ann.press(table, "Deal" + FRENCH)
    await sleep(600)
    assert {flag for version in table.history for flag in flags(version)} == {FRENCH}

    crowd = (await ann.slash(abroad.guild.channel(), "table", kind="crowd")).message
    receipt = (await ann.slash(crowd.channel, "bet", amount="10")).message
    await sleep(5)
    assert (flags(crowd), flags(receipt)) == ({FRENCH}, {GERMAN})


async def test_a_player_whose_language_is_not_offered_reads_the_casinos(abroad):
    abroad.ben.locale = "ko"
    assert flags((await abroad.ben.slash(abroad.channel, "balance")).message) == {FRENCH}


@pytest.mark.parametrize(
    ("casinos", "private", "flag"),
    [("fr", False, FRENCH), ("fr", True, GERMAN), ("unset", False, GERMAN), ("en", False, None)],
)
async def test_a_public_solo_hand_is_in_the_language_an_owner_picked(
    abroad, casinos, private, flag
):
    await set_casino(abroad.rig, abroad.guild, language=casinos)
    hand = await abroad.ann.slash(abroad.channel, "blackjack", bet="10", private=private)
    assert flags(hand.message) == {flag} - {None}


async def test_a_timers_edit_keeps_its_language_through_a_restart(abroad):
    hand = await abroad.solo_hand()
    table = (await abroad.ann.slash(abroad.guild.channel(), "table")).message
    await abroad.ann.slash(table.channel, "bet", amount="10")
    await sleep(1)
    await abroad.rig.crash()
    await abroad.rig.start()
    await sleep(600)
    for message, flag in ((hand, FRENCH), (table, FRENCH)):
        assert message.history[-1].at > abroad.rig.started_at + 10
        assert all(flags(version) == {flag} for version in message.history)


async def test_logs_stay_in_english(abroad, caplog):
    caplog.set_level(logging.INFO)
    abroad.rig.fates.otherwise = lambda: Fate(fails=True)
    refusal = (await abroad.ann.slash(abroad.channel, "daily")).message
    assert flags(refusal) == {GERMAN}
    assert "Could not reach the database" in caplog.text
    assert GERMAN not in caplog.text
    with speaking("de"):
        assert str(Refusal("Bots do not play. Pick a person.")).endswith("person.")


def test_an_entry_that_is_missing_empty_or_fuzzy_is_in_english(install):
    install("de", {"Hit": "Karte", "Stand": "", "Split": "Teilen"}, fuzzy=["Split"])
    with speaking("de"):
        labels = [Message("Hit"), Message("Stand"), Message("Split"), Message("Double")]
        assert list(map(str, labels)) == ["Karte", "Stand", "Split", "Double"]
    with speaking("ko"):
        assert str(Message("Hit")) == "Hit"


async def test_a_changed_translation_syncs_the_commands_once(install, rig):
    for text, syncs in (("Dein Guthaben.", 1), ("Dein Guthaben.", 1), ("Deine Jetons.", 2)):
        install("de", {BALANCE: text})
        await rig.start()
        [balance] = [command for command in rig.world.commands if command["name"] == "balance"]
        assert balance["description_localizations"] == {"de": text}
        assert (rig.world.syncs, await out_of_step(rig.bot.tree)) == (syncs, [])
        await rig.crash()
