"""What the lasting processes leave unloaded, since each of these packages costs megabytes."""

import subprocess
import sys
from unittest.mock import AsyncMock

from bot.chat.table import emojis
from bot.runtime.worker import Worker

NEEDED_BY_NEITHER = {"PIL", "bs4", "pydantic", "rich", "typer"}


def test_the_bot_loads_no_command_line_and_nothing_of_the_workers():
    script = """
import sys, cogs
from bot.__main__ import main

try:
    main(["run"])  # with no token, it stops before it connects
finally:
    cogs.modules("cog")
    print(*sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    [refusal] = result.stderr.splitlines()
    assert (result.returncode, refusal.startswith("DISCORD_TOKEN is not set")) == (1, True)
    loaded = set(result.stdout.split())
    assert "cogs.tournament.cog" in loaded
    assert not loaded & {*NEEDED_BY_NEITHER, "asyncpg", "numpy", "prometheus_client"}


async def test_the_worker_keeps_only_the_odds_after_the_cards_are_drawn():
    worker, client = Worker(), AsyncMock()
    client.fetch_application_emojis.return_value = []
    client.create_application_emoji.side_effect = lambda name, image: f"<:{name}:1>"
    faces = {name: f"<:{emojis.uploaded_name(name)}:1>" for name in emojis.NAMES[1:]}
    try:
        await emojis.fetch(client, worker, True, faces)
        # The `holecard` script imports the first of these, and a grade the others.
        await worker.run(exec, "import bot.__main__, cogs.coach.jobs, cogs.coach.grading")
        loaded = await worker.run(eval, "set(__import__('sys').modules)")
    finally:
        worker.stop()
    client.create_application_emoji.assert_awaited_once()
    assert "numpy" in loaded
    assert not loaded & {*NEEDED_BY_NEITHER, "aiohttp", "babel", "discord"}
