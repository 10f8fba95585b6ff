"""A duel as its players see it. A red first card lets the challenger begin."""

import asyncio

import pytest

import cogs
from bot.engine import CHIP
from bot.rounds.record import Note
from cogs.duel import store
from tests.support.venue import MOMENT, Venue

FIRST_WINS = "Th Tc Ts Kd 8c 9s"
"""20 and 18 against 19."""
SECOND_WINS = "Th Tc Ts 8d Kc 9s"
REVEAL = 3


async def begun(venue, *shoes, **options):
    for cards in shoes:
        venue.stack(cards)
    await venue.ben.slash(venue.channel, "balance")  # so that the server knows him
    duel = (await venue.ann.slash(venue.channel, "duel", user=venue.ben, **options)).message
    await venue.play(venue.ben, duel, "Accept")
    return duel


async def play_round(venue, duel, first, second, bets=("1", "1")):
    for player, label in zip((first, second) * 2, (*bets, "Stand", "Stand"), strict=True):
        await venue.play(player, duel, label)
    await asyncio.sleep(REVEAL)


async def stored(venue):
    [(id,)] = venue.rig.store.rows("SELECT id FROM duels")
    return await store.finished(venue.rig.bot.db, id)


async def test_five_rounds_are_bet_in_turn_and_the_larger_stack_takes_the_stakes(venue):
    ann, ben = venue.ann, venue.ben
    duel = await begun(venue, *[FIRST_WINS] * 5, stake="100")
    assert "**Ann** to bet" in duel.text
    assert "not your turn" in (await venue.play(ben, duel, "3")).message.text
    await play_round(venue, duel, ann, ben, ("5", "3"))
    assert "**Ben** to bet" in duel.text
    assert "**Ann** leads by 8" in duel.text
    assert "**Ann**: stack **25** (+5)" in duel.text.replace("\u00a0", " ")
    for first, second in [(ben, ann), (ann, ben)] * 2:
        await play_round(venue, duel, first, second)
    assert "**Ann** wins" in duel.text
    assert (venue.chips(ann), venue.chips(ben)) == ((1100, 0), (900, 0))
    record = await stored(venue)
    assert [bet.amount for bet in record.rounds[0].bets] == [5 * CHIP, 3 * CHIP]
    assert record.rounds[4].cards == tuple(FIRST_WINS.split())

    await asyncio.gather(*(venue.play(player, duel, "Rematch") for player in (ann, ben)))
    await asyncio.sleep(REVEAL)
    [rematch] = [message for message in venue.tables if message is not duel]
    assert "**Ben** to bet" in rematch.text


async def test_an_empty_stack_ends_it_and_a_kill_loses_nothing(venue):
    ann, ben = venue.ann, venue.ben
    duel = await begun(venue, SECOND_WINS, FIRST_WINS)
    await play_round(venue, duel, ann, ben, ("10", "1"))
    await venue.play(ben, duel, "1")
    await venue.rig.crash()
    await asyncio.sleep(3600)
    await venue.rig.start()
    await asyncio.sleep(MOMENT)
    duel = venue.table
    for player, label in [(ann, "10"), (ben, "Stand"), (ann, "Stand")]:
        await venue.play(player, duel, label)
    await asyncio.sleep(REVEAL)
    assert "**Ben** wins" in duel.text
    assert len((await stored(venue)).rounds) == 2


async def test_a_slow_player_is_pinged_then_bets_one_then_forfeits(venue):
    duel = await begun(venue, FIRST_WINS)
    await venue.play(venue.ann, duel, "2")
    turn = (await venue.rig.bot.casinos.get(venue.guild.id)).turn_seconds
    await asyncio.sleep(turn / 2 + 1)
    assert f"<@{venue.ben.id}> it is your turn" in venue.channel.messages[-1].text
    await asyncio.sleep(turn / 2)
    await venue.play(venue.ann, duel, "Stand")
    await asyncio.sleep(2 * turn + 10)
    assert "**Ben** ran out of time twice" in duel.text
    [played] = (await stored(venue)).rounds
    assert played.bets[1][2:] == (CHIP, True)
    assert [move.note for move in played.moves] == [0, Note.TIMED_OUT]


async def test_a_tap_is_ignored_just_after_the_other_bet(venue):
    duel = await begun(venue, FIRST_WINS)
    await venue.play(venue.ann, duel, "2")
    await venue.ben.press(duel, "9")
    assert "**Ben** to bet" in duel.text


async def test_no_time_runs_out_while_the_bot_is_cut_off(venue):
    duel = await begun(venue, FIRST_WINS)
    venue.rig.bot.dispatch("shard_disconnect", 0)
    await asyncio.sleep(600)
    venue.rig.bot.dispatch("shard_resumed", 0)
    await asyncio.sleep(5)
    assert "**Ann** to bet" in duel.text
    await asyncio.sleep(30)
    assert "**Ben** to bet" in duel.text


@pytest.mark.parametrize("bets", [("4",), ("4", "2")])
async def test_resigning_asks_first_and_keeps_the_round_so_far(venue, bets):
    duel = await begun(venue, FIRST_WINS)
    for player, label in zip((venue.ann, venue.ben), bets, strict=False):
        await venue.play(player, duel, label)
    question = (await venue.play(venue.ann, duel, "Resign")).message
    assert question.ephemeral
    await venue.play(venue.ann, question, "Resign")
    await asyncio.sleep(MOMENT)
    assert "**Ben** wins" in duel.text
    assert len((await stored(venue)).rounds[0].bets) == len(bets)


async def test_the_house_gives_way_to_an_open_challenge(venue):
    venue.stack("Th")
    venue.stack(FIRST_WINS)
    duel = (await venue.ann.slash(venue.channel, "duel")).message
    await venue.play(venue.ann, duel, "Solver")
    assert "🤖 **Solver**" in duel.text
    await venue.play(venue.ann, duel, "Open challenge")
    assert "challenges anyone" in duel.text
    await venue.play(venue.ben, duel, "Accept")
    assert "**Ann** to bet" in duel.text
    assert venue.table is duel


@pytest.fixture
def no_tournaments(monkeypatch):
    monkeypatch.setattr(cogs, "FEATURES", [name for name in cogs.FEATURES if name != "tournament"])


async def test_a_duel_pings_and_is_recorded_without_tournaments(no_tournaments, venue):
    ann, ben, channel = venue.ann, venue.ben, venue.channel
    duel = await begun(venue, FIRST_WINS)
    await asyncio.sleep(MOMENT)
    assert f"<@{ann.id}>" in channel.messages[-1].text
    assert "your duel has begun" in channel.messages[-1].text
    await play_round(venue, duel, ann, ben)
    await venue.play(ben, (await venue.play(ben, duel, "Resign")).message, "Resign")
    assert "Duels: 1 won of 1" in (await ann.slash(channel, "stats")).message.text
    assert "duel" in (await ann.slash(channel, "history")).message.text


async def test_a_duel_against_the_house_is_not_counted_in_stats(venue):
    ann = venue.ann
    venue.stack(FIRST_WINS)
    duel = (await ann.slash(venue.channel, "duel")).message
    await venue.play(ann, duel, "5")
    await asyncio.sleep(REVEAL)
    await venue.play(ann, (await venue.play(ann, duel, "Resign")).message, "Resign")
    assert (await stored(venue)).quitter
    assert "Duels:" not in (await ann.slash(venue.channel, "stats")).message.text


async def test_the_house_plays_in_a_dm_and_the_round_can_be_checked(casino, ada):
    casino.stack("Th Tc As Kd 8c Ks")  # the dealer has blackjack
    ada = ada.in_dms
    duel = await ada.run("duel")
    assert "Duel" in (await ada.run("fair")).text
    await ada.press(duel, "5")
    await casino.wait(6)
    assert "round 2 of 5" in duel.text
    proof = (await ada.run("verify")).text
    assert "It was shown before the bet" in proof
    assert "Who began" in proof
    assert "duel" in (await ada.run("history")).text


async def test_a_user_install_plays_the_house_through_a_kill(rig, stack):
    venue = Venue(rig, stack)
    rig.world.allow_user_installs()
    venue.ann.install()
    channel = venue.ann.group_dm()
    await rig.start()
    stack(FIRST_WINS)
    duel = (await venue.ann.slash(channel, "duel")).message
    await venue.play(venue.ann, duel, "5")
    await asyncio.sleep(REVEAL)
    await rig.crash()
    await rig.start()
    await venue.play(venue.ann, duel, "Stand")
    await asyncio.sleep(3 * REVEAL)
    assert "round 2 of 5" in duel.text
    assert "duel" in (await venue.ann.slash(channel, "history")).message.text
    assert rig.world.rejected == []
