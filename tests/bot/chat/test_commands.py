from asyncio import sleep
from copy import deepcopy

from bot.chat.commands import out_of_step

SYNC = "PUT", "/commands"


def named(parts, name):
    return next(part for part in parts if part["name"] == name)


async def test_a_sync_that_fails_is_tried_again_until_it_works(rig):
    rig.world.faults.fail(*SYNC, 503, times=2)
    rig.world.faults.drop(*SYNC)
    await rig.start()
    assert rig.world.commands == []
    await sleep(15 + 30 + 60 + 1)
    assert named(rig.world.commands, "blackjack")
    await sleep(3600)
    assert rig.world.syncs == 1


async def test_a_long_rate_limit_does_not_hold_up_the_start(rig):
    rig.world.faults.rate_limit(*SYNC, retry_after=600)
    await rig.start()
    assert (rig.bot.is_ready(), rig.world.syncs) == (True, 0)
    await sleep(600)
    assert rig.world.syncs == 1


async def test_a_start_syncs_only_if_discords_commands_differ(rig):
    await rig.start()
    await rig.crash()
    await rig.start()
    assert rig.world.syncs == 1
    await rig.crash()
    named(rig.world.commands, "give")["options"].pop()
    await rig.start()
    assert (rig.world.syncs, await out_of_step(rig.bot.tree)) == (2, [])


async def test_every_part_of_a_command_is_compared(rig):
    await rig.start()
    synced = deepcopy(rig.world.commands)
    for path, change in [
        ("casino", {"description": "Another bot's."}),
        ("casino", {"default_member_permissions": "0"}),
        ("casino", {"contexts": [2]}),
        ("casino", {"integration_types": [0, 1]}),
        ("casino grant amount", {"required": False}),
        ("casino grant amount", {"type": 4}),
        ("casino timers turn", {"min_value": 0}),
        ("casino rules book", {"choices": [{"name": "Other", "value": "other"}]}),
        ("casino close channel", {"channel_types": [0]}),
    ]:
        part = {"options": (theirs := deepcopy(synced))}
        for name in path.split():
            part = named(part["options"], name)
        part |= change
        rig.world.commands = theirs
        assert await out_of_step(rig.bot.tree) == ["casino"], change
    rig.world.commands = [c | {"name": c["name"].replace("help", "ban")} for c in synced]
    assert await out_of_step(rig.bot.tree) == ["ban", "help"]
