"""A series' next start, among its server's events."""

import discord

from bot.chat.sending import POLL_SECONDS


async def test_a_start_is_listed_once_through_a_lost_answer_and_unlisted_at_the_end(
    casino, owner, monkeypatch
):
    create, made = discord.Guild.create_scheduled_event, []

    async def losing_the_answer(server, **event):
        made.append(await create(server, **event))
        raise ConnectionResetError

    def listed():
        return casino.env.backend.guilds[casino.guild.id].scheduled_events

    monkeypatch.setattr(discord.Guild, "create_scheduled_event", losing_the_answer)
    await owner.run("tournament start", repeat="weekly", starts_in="2h")
    await casino.wait(2 * POLL_SECONDS)
    assert len(made) == len(listed()) == 1
    question = await owner.run("tournament cancel")
    await owner.press(question, next(label for label in question.buttons if "End" in label))
    await casino.wait(2 * POLL_SECONDS)
    assert not listed()
