"""Games that release 3189829 left open play on, from the buttons that it had posted."""

import asyncio
import json
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from bot.engine import CHIP
from bot.rounds import proof
from tests.faults.rig import rigged
from tests.fixtures import midgame
from tests.fixtures.midgame import finish, wallets

pytestmark = pytest.mark.fake_clock
POSTED = json.loads(midgame.POSTED.read_text("utf-8"))


def checked_proof(answer):
    [text] = [text for name, text in answer.message.files.items() if name.endswith(".json")]
    proof.check(found := json.loads(text))
    return found


class Scene:
    """A channel as the release left it."""

    def __init__(self, rig, posted):
        self.rig, self.posted, world = rig, posted, rig.world
        guild = world.guilds.get(posted["guild"]) or world.guild(id=posted["guild"])
        data = posted["message"]
        with patch.object(world, "snowflake", lambda: int(data["channel_id"])):
            self.channel = guild.channel()
        with patch.object(world, "snowflake", lambda: int(data["id"])):
            self.message = self.channel.post(world.bot, data)
        self.users = [guild.join(world.user(name, id=id)) for name, id in posted["users"].items()]

    async def press_posted(self, user, message, label):
        """The message is put back first, as if no redraw had reached Discord."""
        message.data = self.posted["message"]
        label = next(button for button in message.buttons if button.split(" · ")[0] == label)
        return await midgame.press(user, message, label)

    @property
    def staked(self):
        return [staked / CHIP for _, staked in wallets(self.rig, self.users)]

    async def last_proof(self, user):
        answer = await user.slash(self.channel, "verify")
        return checked_proof(answer)


@asynccontextmanager
async def upgraded(database, posted):
    """Today's bot, started a minute after the release stopped."""
    async with rigged(database, seed=1) as rig:
        rig.world.skip(posted["at"] + 60 - rig.world.now())
        scenes = {name: Scene(rig, scene) for name, scene in posted["scenes"].items()}
        rig.upload_cards()
        await rig.start()
        await asyncio.sleep(1)
        yield scenes
        assert rig.store.audit() == []
        assert rig.world.violations == []


@pytest.fixture
async def scenes(database):
    async with upgraded(database, POSTED) as scenes:
        yield scenes


async def test_open_rounds_and_a_lasting_shoe_pay_what_the_release_would_have(scenes):
    for name in ("playing", "offer", "hand", "lasting"):
        scene = scenes[name]
        await midgame.play_on(name, scene.message, scene.users, scene.press_posted)
        assert wallets(scene.rig, scene.users) == scene.posted["due"], name
    for name in ("playing", "offer", "hand"):
        found = await scenes[name].last_proof(scenes[name].users[0])
    assert found.keys() >= POSTED["proof"].keys()
    assert all(found[key] == POSTED["proof"][key] for key in ("id", "hash", "secret", "salt"))


async def test_old_bets_can_be_changed_and_every_old_round_verifies(scenes):
    table = scenes["betting"]
    jo, kit, lee, max_ = table.users
    old_rounds = table.rig.store.rows(
        "SELECT round, user_id FROM seats JOIN players ON players.id = player"
    )
    assert table.staked == [60, 60, 60, 60]
    for user, label in ((jo, "+10"), (kit, "Undo"), (lee, "Leave"), (max_, "Clear")):
        await table.press_posted(user, table.message, label)
    assert table.staked == [70, 50, 0, 0]
    await table.press_posted(max_, table.message, "+1")
    for user in (jo, kit, max_):
        await table.press_posted(user, table.message, "Deal")
    await finish(table.message, jo, kit, max_)
    assert table.staked == [0, 0, 0, 0]
    await table.last_proof(jo)

    scene = scenes["again"]
    answer = await scene.press_posted(*scene.users, scene.message, "Again")
    assert ("no longer in use" in answer.message.text, scene.staked) == (True, [0])

    await asyncio.sleep(1000)  # the lasting shoe keeps its secret until its table closes
    channels = {user.id: scene.channel for scene in scenes.values() for user in scene.users}
    assert len(old_rounds) >= 4
    for round, user in old_rounds:
        answer = await table.rig.world.users[user].slash(channels[user], "verify", round=str(round))
        checked_proof(answer)
