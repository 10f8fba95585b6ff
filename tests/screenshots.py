"""Remake the pictures in docs/images: `make screenshots`. Needs Chromium on the PATH.

Each scene is played through the real bot with a stacked shoe, and shot at a phone's width.
"""

import argparse
import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import cache
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import BrowserType
from simcord import SetupError

from bot.app import simulated
from bot.app.demo import PLAYERS, demo_server
from bot.chat.table import emojis
from bot.chat.taps import DOUBLE_TAP_SECONDS
from bot.runtime.worker import Worker
from bot.text import languages
from tests.support.stacking import stacked_shoes

PHONE = 390
IN_THE_DOCS = ("solo", "full-table", "tournament", "duel")
GUESTS = [f"Guest {number}" for number in range(1, 9)]


class Stage:
    """The demo's server, with short ways to play on it."""

    def __init__(self, demo, stack, language):
        self.env, _, self.channel, self.players, _ = demo
        self.stack, self.wait = stack, self.env.advance_time
        self._language = languages.language(language)

    async def slash(self, player, command, **options):
        return (await player.slash(self.channel, command, **options)).response

    async def press(self, message, people, *labels):
        """Have each of some people press each button, named in English. Gives the last answer."""
        for label in labels:
            await self.wait(DOUBLE_TAP_SECONDS + 0.01)
            for person in people:
                try:
                    answer = await person.click(message, label=self._language.translate(label))
                except SetupError as error:
                    error.add_note(f"{message.content} {[e.description for e in message.embeds]}")
                    raise
        return [answer.response, *answer.followups][-1]

    async def bet(self, people, amounts):
        for person, amount in zip(people, amounts.split(), strict=True):
            await self.slash(person, "bet", amount=amount)


async def solo(stage):
    """solo hint solo-bust split split-result solo-offer solo-insured solo-result"""
    ada = stage.players[0]
    stage.stack("Ah Qs 6d 9h Kc Jd")
    hand = await stage.slash(ada, "blackjack", bet="50")
    yield hand
    yield await stage.press(hand, [ada], "Hint")
    await stage.press(hand, [ada], "Hit", "Hit")
    yield hand
    stage.stack("8h 6c 8d Td 3s Ks 9h 7c")
    await stage.press(hand, [ada], "Again", "Split", "Double")
    yield hand
    await stage.press(hand, [ada], "Stand")
    yield hand
    stage.stack("Th Ac 6d 9s")
    await stage.press(hand, [ada], "Again")
    yield hand
    await stage.press(hand, [ada], "Insure", "Stand")
    yield hand
    stage.stack("Ah 9c Kd 7s")
    await stage.press(hand, [ada], "Again")
    yield hand


async def six_boxes(stage):
    """betting offers full-table table-split flip reveal result next-bets"""
    ada, ben, cleo, dev, eve, finn = players = stage.players[:6]
    stage.stack("Ah Tc 9d 6h 8s Td As Kd Qc 8d 5h 8c 6s 5s Jh Tc 3s 9s Qh Kc 3d")
    table = await stage.slash(ada, "bet", amount="100")
    await stage.bet([ben, cleo], "25 50")
    await stage.press(table, [ada], "Deal")
    yield table
    await stage.press(table, [dev, eve, finn], "+10")
    await stage.press(table, players[1:], "Deal")
    await stage.press(table, [ben], "Insure")
    await stage.press(table, [cleo], "Decline")
    yield table
    await stage.press(table, [ada], "Even money")
    await stage.press(table, [dev, eve, finn], "Decline")
    for player in (ben, cleo):
        await stage.press(table, [player], "Stand")
    yield table
    await stage.press(table, [dev], "Double")
    await stage.press(table, [eve], "Split")
    yield table
    await stage.press(table, [eve], "Stand", "Double")
    await stage.press(table, [finn], "Hit")
    yield table
    await stage.wait(1.3)
    yield table
    await stage.wait(5)
    yield table
    await stage.press(table, [ben], "Again")
    yield table


async def crowd(stage):
    """crowd-betting crowd crowd-receipt crowd-result"""
    guests = [stage.channel.guild.add_member(stage.env.create_user(name)) for name in GUESTS]
    room = [*stage.players, *guests]
    stage.stack("Qh 9c 3d 9s 7h")
    table = await stage.slash(room[0], "table", kind="crowd")
    await stage.press(table, room, "+10")
    await stage.press(table, room[:5], "+10")
    await stage.press(table, room[3:], "Deal")
    await stage.wait(1.3)
    yield table
    await stage.press(table, room[:3], "Deal")
    await stage.wait(2)
    await stage.press(table, room[9:], "Stand")
    await stage.press(table, room[:9], "Hit")
    await stage.wait(2)
    receipt = await stage.press(table, room[4::-1], "Stand")
    await stage.wait(1.3)
    yield table
    yield receipt
    await stage.press(table, room[5:9], "Stand")
    await stage.wait(5)
    yield table


async def tournament(stage):
    """lobby first-bets first-hand first-result tournament-betting tournament tournament-end"""
    players = stage.players
    table = await stage.slash(players[0], "tournament start", rounds=2, prize="500", buy_in="20")
    await stage.press(table, players, "Join")
    await stage.wait(1.3)
    yield table
    await stage.press(table, players[:1], "Start")
    await stage.wait(1.3)
    for cards in ("Th 6c 3d Ts Kh 9d", "Kh Jc 4s 8d 7d"):
        stage.stack(cards)
        for size in (len(players), 5, 3, 1):
            await stage.press(table, players[:size], "+10")
        await stage.wait(1.3)
        yield table
        await stage.press(table, players, "Deal")
        await stage.wait(5)
        await stage.press(table, players[::2], "Stand")
        await stage.wait(1.3)
        yield table
        await stage.press(table, players[1::2], "Hit")
        await stage.wait(8)
        yield table


async def duel(stage):
    """duel-offer duel-first-bet duel-play duel duel-end duel-review duel-house"""
    ada, ben = stage.players[:2]
    for cards in ("Th Tc Ts Kd 8c 9s", "Qh 9c Js Kc 7d 8h"):
        stage.stack(cards)  # the first card is red, so Ada begins
    table = await stage.slash(ada, "duel", user=ben)
    yield table
    await stage.press(table, [ben], "Accept")
    yield table
    await stage.press(table, [ada], "5")
    await stage.press(table, [ben], "3")
    yield table
    for player in (ada, ben):
        await stage.press(table, [player], "Stand")
    await stage.wait(5)
    await stage.press(table, [ben], "9")
    yield table
    await stage.press(table, [ada], "1")
    for player in (ben, ada):
        await stage.press(table, [player], "Stand")
    await stage.wait(5)
    await stage.press(await stage.press(table, [ben], "Resign"), [ben], "Resign")
    await stage.wait(2)
    yield table
    yield await stage.press(table, [ada], "Review")
    yield await stage.slash(ada, "duel")


async def pages(stage):
    """stats history leaderboard rules strategy help fair"""
    for command in pages.__doc__.split():
        yield await stage.slash(stage.players[0], command)


GAMES = {game: game.__doc__.split() for game in (solo, six_boxes, crowd, tournament, duel, pages)}
"""A game's docstring names its scenes, and it yields the message to look at for each."""
SCENES = [name for names in GAMES.values() for name in names]


async def wanted_scenes(stage, wanted):
    """Play each game only as far as its last wanted scene."""
    for game, names in GAMES.items():
        ahead = list(names)
        async with aclosing(game(stage)) as messages:
            while wanted.intersection(ahead):
                name, message = ahead.pop(0), await anext(messages)
                if name in wanted:
                    yield name, message
        if ahead != names:
            await stage.wait(5)  # for the dealer to finish
            await stage.slash(stage.players[0], "casino close")


async def main(folder, names, language, width):
    launch = BrowserType.launch
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

    def launch_system_chromium(browser):
        return launch(browser, executable_path=shutil.which("chromium"), args=quiet)

    with (
        patch.object(BrowserType, "launch", launch_system_chromium),
        patch.object(emojis, "picture", picture := cache(emojis.picture)),
        patch("bot.pictures.jobs.picture", picture),
        patch.dict(simulated.LOCALES, dict.fromkeys([*PLAYERS, *GUESTS], language)),
        stacked_shoes() as stack,
    ):
        async with demo_server(Worker(ThreadPoolExecutor)) as demo:
            env, _, channel, players, pictures = demo
            stage, ada = Stage(demo, stack, language), players[0]
            if language != "en-US":
                await stage.slash(ada, "casino language", language=language.removesuffix("-ES"))
            async with env.preview(channel, viewers=[ada], assets=pictures) as preview:
                preview._media_worker = simulated.ReadyCards(png for _, png in pictures.values())
                async for name, message in wanted_scenes(stage, names):
                    path = folder / f"{name}-{'phone' if width == PHONE else width}.png"
                    await preview.refresh()
                    await preview.screenshot(
                        path, viewer=ada, target=message, viewport=(width, 1400)
                    )
                    print(path, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help=f"all, or any of: {' '.join(SCENES)}")
    parser.add_argument("--language", default="en-US", help="de, es-ES, fr or pt-BR")
    parser.add_argument("--width", type=int, default=PHONE)
    options = parser.parse_args()
    names = set(SCENES if options.names == ["all"] else options.names or IN_THE_DOCS)
    if unknown := names.difference(SCENES):
        parser.error(f"no such scene: {' '.join(unknown)}. See --help.")
    options.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(options.folder, names, options.language, options.width))
