"""If discord.py is cancelled during a global rate limit, it never sends again."""

import ast
from asyncio import sleep
from collections import Counter
from pathlib import Path

import pytest

from bot.runtime.waiting import within

ROOT = Path(__file__).parents[3]
CANCELLING = {"timeout", "timeout_at", "wait_for", "TaskGroup", "cancel"}
ALLOWED = {
    ("bot/app/running.py", "cancel"): 1,  # the process is ending
    ("bot/runtime/background.py", "cancel"): 1,  # the same
    ("bot/runtime/worker.py", "wait_for"): 1,  # a job
    ("bot/tables/clock.py", "cancel"): 1,  # a timer
    ("bot/chat/table/pings.py", "cancel"): 1,  # a sleep
    ("bot/chat/table/drawing.py", "cancel"): 1,  # a timer
    ("bot/chat/reply.py", "cancel"): 2,  # a timer
    ("bot/chat/table/message.py", "timeout"): 2,  # an interaction's token has no global limit
    ("cogs/blackjack/bet.py", "timeout"): 1,  # the database
    ("cogs/fairness/cog.py", "timeout"): 1,  # the database
}


def cancellations(file):
    source = file.read_text("utf-8")
    if not any(f"{name}(" in source for name in CANCELLING):
        return
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            is_an_event = call.args and ast.unparse(call.args[0]).endswith(".wait()")
            is_a_command = name == "cancel" and call.args
            if name in CANCELLING and not (is_an_event or is_a_command):
                yield file.relative_to(ROOT).as_posix(), name


def test_nothing_new_cancels_what_may_be_a_request():
    files = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
    found = Counter(each for file in files for each in cancellations(file))
    assert not found - Counter(ALLOWED), "Use bot.runtime.waiting.within, which only stops waiting."


async def test_giving_up_on_a_request_leaves_the_next_one_working(venue):
    venue.world.limit_globally(5)
    with pytest.raises(TimeoutError):
        await within(1, venue.rig.bot.fetch_channel(venue.channel.id))
    await sleep(5)
    channel = await within(1, venue.rig.bot.fetch_channel(venue.channel.id))
    assert channel.id == venue.channel.id
