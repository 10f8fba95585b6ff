"""Remake the pictures in docs/images: `make screenshots`. Needs Chromium on the PATH.

Each scene is played through the real bot with a stacked shoe, then shot at phone and desktop width.
"""

import argparse
import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import BrowserType

from bot.app.demo import demo_server
from bot.runtime.worker import Worker
from tests.stacking import stacked_shoes

WIDTHS = {"phone": 390, "desktop": 960}
IN_THE_DOCS = (
    "split",
    "full-table",
    "betting",
    "offers",
    "result",
    "crowd",
    "crowd-result",
    "lobby",
    "tournament",
)
GUESTS = [f"Guest {number}" for number in range(1, 18)]


async def scenes(demo, stack):
    """Yields a name, a message and its viewer whenever there is something to look at."""
    env, _, channel, players, _ = demo
    ada, ben, cleo, dev, eve, finn = players

    stack("8h 6c 8d Td 3s Ks 9h 7c")
    hand = (await ada.slash(channel, "blackjack", bet="50")).response
    yield "solo", hand, ada
    yield "hint", (await ada.click(hand, label="Hint")).response, ada
    for label in ("Split", "Double"):
        await ada.click(hand, label=label)
    yield "split", hand, ada
    await ada.click(hand, label="Stand")
    yield "split-result", hand, ada
    stack("Th Ac 6d 9s")
    await ada.click(hand, label="Again")
    yield "solo-offer", hand, ada
    await ada.click(hand, label="Insure")
    await ada.click(hand, label="Stand")
    stack("Ah 9c Kd 7s")
    await ada.click(hand, label="Again")
    yield "solo-result", hand, ada

    stack("Ah Tc 9d 6h 8s Td As Kd 9c 8d 5h 8c 6s 7s Th Tc 3s 9s Qh")
    table = (await ada.slash(channel, "bet", amount="100")).response
    for player, amount in ((ben, "25"), (cleo, "half")):
        await player.slash(channel, "bet", amount=amount)
    await ada.click(table, label="Deal")
    yield "betting", table, ada
    for player in (dev, eve, finn):
        await player.click(table, label="+10")
    for player in players[1:]:
        await player.click(table, label="Deal")
    await ben.click(table, label="Insure")
    await cleo.click(table, label="Decline")
    yield "offers", table, ada
    await ada.click(table, label="Even money")
    for player in (dev, eve, finn):
        await player.click(table, label="Decline")
    for player, label in ((ben, "Stand"), (cleo, "Stand"), (dev, "Double"), (eve, "Split")):
        await player.click(table, label=label)
    yield "full-table", table, eve
    for player, label in ((eve, "Stand"), (eve, "Double"), (finn, "Hit")):
        await player.click(table, label=label)
    yield "reveal", table, ada
    await env.advance_time(5)
    yield "result", table, ada
    await ben.click(table, label="Again")
    yield "next-bets", table, ada

    for command in ("stats", "history", "leaderboard", "rules", "strategy", "help", "verify"):
        yield command, (await ada.slash(channel, command)).response, ada
    yield "fair", (await ada.slash(channel, "fair", seed="lucky")).response, ada
    yield "settings", (await ada.slash(channel, "casino settings")).response, ada
    yield (
        "casino-rules",
        (await ada.slash(channel, "casino rules", book="crockfords")).response,
        ada,
    )
    await ben.click(table, label="Leave")
    await ada.slash(channel, "bet", amount="10", box=2)
    await ada.slash(channel, "bet", amount="20", box=3)
    yield "boxes", table, ada
    async for scene in crowd_scenes(demo, stack):
        yield scene
    async for scene in contest_scenes(demo, stack):
        yield scene


async def crowd_scenes(demo, stack):
    env, _, channel, players, _ = demo
    ada = players[0]
    await ada.slash(channel, "casino close")
    await ada.slash(channel, "casino rules", book="classic")
    room = [*players, *(channel.guild.add_member(env.create_user(name)) for name in GUESTS)]
    stack("Th 9c 3d 9s 7h")
    table = (await ada.slash(channel, "table", kind="crowd")).response

    async def press(people, label):
        for person in people:
            answer = await person.click(table, label=label)
        await env.advance_time(1.3)
        return answer.response

    for size, chip in ((5, "+100"), (12, "+10"), (len(room), "+1")):
        await press(room[:size], chip)
    await press(room[3:], "Deal")
    yield "crowd-betting", table, ada
    await press(room[:3], "Deal")
    await env.advance_time(1.3)
    await press(room[14:-1], "Stand")
    await press(room[-1:], "Double")
    await press(room[:14], "Hit")
    receipt = await press(room[4::-1], "Stand")
    yield "crowd", table, ada
    yield "crowd-receipt", receipt, ada
    await press(room[5:14], "Stand")
    await env.advance_time(5)
    yield "crowd-result", table, ada


async def contest_scenes(demo, stack):
    env, _, channel, players, _ = demo
    ada = players[0]
    await ada.slash(channel, "casino close")
    terms = {"rounds": 2, "prize": "500", "buy_in": "20"}
    table = (await ada.slash(channel, "tournament start", **terms)).response

    async def press(people, label):
        for person in people:
            answer = await person.click(table, label=label)
        await env.advance_time(1.3)
        return answer.response

    await press(players, "Join")
    yield "lobby", table, ada
    await press([ada], "Start")
    for name in ("tournament", "tournament-end"):
        stack("Th 9c 3d 9s 7h")
        for size, chip in ((1, "+100"), (3, "+50"), (5, "+10")):
            await press(players[:size], chip)
        await press(players, "Deal")
        await press(players[::2], "Stand")
        await press(players[1::2], "Hit")
        await press(players[1::2], "Stand")
        await env.advance_time(8)
        yield name, table, ada


async def main(folder, names):
    launch = BrowserType.launch
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

    def launch_system_chromium(browser):
        return launch(browser, executable_path=shutil.which("chromium"), args=quiet)

    with (
        patch.object(BrowserType, "launch", launch_system_chromium),
        stacked_shoes() as stack,
    ):
        async with demo_server(Worker(ThreadPoolExecutor)) as demo:
            env, _, channel, players, pictures = demo
            async with env.preview(channel, viewers=players, assets=pictures) as preview:
                async for name, message, viewer in scenes(demo, stack):
                    for device, width in WIDTHS.items():
                        if name in (names or IN_THE_DOCS) or names == ["all"]:
                            path = folder / f"{name}-{device}.png"
                            await preview.refresh()
                            await preview.screenshot(
                                path, viewer=viewer, target=message, viewport=(width, 1400)
                            )
                            print(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="scenes other than the docs' own, or: all")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(options.folder, options.names))
