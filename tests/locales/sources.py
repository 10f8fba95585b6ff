"""Every template that the source shows to people, found by reading it."""

import ast
import asyncio
from functools import cache
from pathlib import Path
from string import Formatter
from unittest.mock import Mock

from babel.messages import Catalog

from bot.client import Holecard

ROOT = Path(__file__).parents[2]
MAKERS = {"Message", "Refusal", "Conflict"}
FOR_THE_HOST = (
    *("bot/app/", "bot/cli/", "bot/doctor/", "bot/runtime/settings.py"),
    *("bot/cli/simulation.py", "bot/pictures/cards.py", "bot/rounds/script.py"),
)


@cache
def calls():
    """Each call that makes a message, and its file."""
    every = []
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        name = path.relative_to(ROOT).as_posix()
        if name.startswith(FOR_THE_HOST):
            continue
        found = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if _makes_one(node)]
        every += [(name, call) for call in sorted(found, key=lambda call: call.lineno)]
    return every


def _makes_one(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in MAKERS


@cache
def commands():
    """As Discord is told of them, in English."""
    return asyncio.run(_load_commands())


async def _load_commands():
    bot = Holecard(Mock(), worker=Mock())
    await bot.load_features()
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def parts_of(*commands):
    """The commands themselves, then their subcommands, options and choices."""
    parts = list(commands)
    for part in parts:
        parts += [*part.get("options", ()), *part.get("choices", ())]
    return parts


def text_of(part):
    return part.get("description") or part["name"]


@cache
def template():
    catalogue = Catalog(project="Holecard", header_comment="# What Holecard says in Discord.")
    for path, call in calls():
        texts = tuple(arg.value for arg in call.args if isinstance(arg, ast.Constant))
        if texts and _has_words(texts[0]):
            catalogue.add(texts if texts[1:] else texts[0], locations=[(path, None)])
    for text in filter(_has_words, map(text_of, parts_of(*commands()))):
        catalogue.add(text, auto_comments=["In a slash command: 100 characters at most."])
    for message in catalogue:
        message.flags.discard("python-format")  # a percent sign here is only that
    return catalogue


def _has_words(text):
    return any(letter.isalpha() for literal, *_ in Formatter().parse(text) for letter in literal)
