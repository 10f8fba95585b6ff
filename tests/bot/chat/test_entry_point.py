"""Turning Activities on gives the application a command that is not the bot's."""

from bot.chat.commands import out_of_step


async def test_a_sync_keeps_the_entry_point_command(rig):
    launch = {"id": "1", "type": 4, "name": "launch", "description": "", "handler": 2}
    rig.world.commands = [launch]
    await rig.start()
    assert {"launch", "blackjack"} <= {command["name"] for command in rig.world.commands}
    assert await out_of_step(rig.bot.tree) == []
