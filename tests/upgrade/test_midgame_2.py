"""Games that release 3f7a048 left open play on, from the buttons that it had posted."""

import asyncio
import json

import pytest

from bot.engine import CHIP
from tests.fixtures import midgame_2
from tests.fixtures.midgame import finish, wallets
from tests.upgrade.test_midgame import upgraded

pytestmark = pytest.mark.fake_clock
POSTED = json.loads(midgame_2.POSTED.read_text("utf-8"))


@pytest.fixture
def dump():
    return midgame_2.DUMP


@pytest.fixture
async def scenes(database):
    async with upgraded(database, POSTED) as scenes:
        yield scenes


async def play_out(scene):
    """Everyone bets and stands in each round that is left."""
    while scene.message.buttons:
        await finish(scene.message, *scene.users)
        await asyncio.sleep(5)
        if "Deal" in scene.message.buttons:
            await midgame_2.deal(scene.message, scene.users)


async def test_open_rounds_pay_what_the_release_would_have(scenes):
    for name in midgame_2.FIXED:
        scene = scenes[name]
        await scene.press_posted(scene.users[-1], scene.message, "Hit")
        await finish(scene.message, *scene.users)
        assert wallets(scene.rig, scene.users) == scene.posted["due"], name
        await scene.last_proof(scene.users[0])


async def test_contests_at_every_stage_play_on_and_pay_their_pools(scenes):
    first_presses = {
        "tournament": (-1, "Stand"),
        "duel": (-1, "Stand"),
        "lobby": (0, "Start"),
        "offer": (-1, "Accept"),
    }
    for name, (who, label) in first_presses.items():
        scene = scenes[name]
        await scene.press_posted(scene.users[who], scene.message, label)
    await asyncio.gather(*(play_out(scenes[name]) for name in first_presses))

    rig = scenes["duel"].rig
    assert rig.store.rows("SELECT state FROM contests") == [("finished",)] * 4
    for name in first_presses:
        balances, staked = zip(*wallets(rig, scenes[name].users), strict=True)
        assert sum(balances) == 1000 * CHIP * len(balances), name
        assert not any(staked), name
    duellist, channel = scenes["duel"].users[0], scenes["duel"].channel
    assert "Duels: " in (await duellist.slash(channel, "stats")).message.text
    assert "duel" in (await duellist.slash(channel, "history")).message.text


async def test_a_buy_in_that_the_release_took_comes_back(scenes):
    for name, label in (("lobby", "Leave"), ("offer", "No thanks")):
        scene = scenes[name]
        await scene.press_posted(scene.users[0], scene.message, label)
        assert wallets(scene.rig, scene.users[:1]) == [[1000 * CHIP, 0]], name


async def test_an_old_duel_keeps_its_player_from_a_new_one(scenes):
    scene = scenes["duel"]
    answer = await scene.users[0].slash(scene.channel, "duel")
    assert "open duel" in answer.message.text
