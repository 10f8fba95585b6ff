"""The manual documents the commands, options and settings that the bot has, and no others."""

import re
from pathlib import Path

import pytest
import typer.main
from discord import app_commands

from bot.cli import app
from bot.client import Holecard
from bot.engine.rules import OPTIONS
from bot.runtime.settings import FIELDS

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())
NOT_COMMANDS = {"/health", "/metrics", "/data"}


@pytest.fixture
async def slash_commands(db, worker):
    bot = Holecard(db, worker=worker)
    await bot.load_features()
    found = bot.tree.walk_commands()
    return {f"/{c.qualified_name}": c for c in found if isinstance(c, app_commands.Command)}


def test_the_tables_of_commands_match_the_bot(slash_commands):
    tables = "".join(PAGES[ROOT / f"docs/{page}.md"] for page in ("playing", "casino", "community"))
    usages = [
        " ".join([name, *(f"{p.name}:" if p.required else f"[{p.name}:]" for p in c.parameters)])
        for name, c in slash_commands.items()
    ]
    assert sorted(re.findall(r"^\| `(/[^`]+)` \|", tables, re.MULTILINE)) == sorted(usages)


def test_every_command_that_the_manual_or_the_bot_mentions_exists(slash_commands):
    source = [
        path.read_text("utf-8") for top in ("bot", "cogs") for path in ROOT.glob(f"{top}/**/*.py")
    ]
    mentions = re.findall(
        r"`(/(?:casino|tournament|staff) [a-z-]+|/[a-z]+)((?: \[?\w+:[^ `]*)*)`",
        "\n".join([MANUAL, *source]),
    )
    assert len(mentions) > 50
    for name, options in mentions:
        if name not in {*NOT_COMMANDS, "/casino", "/tournament", "/staff"}:
            known = {parameter.name for parameter in slash_commands[name].parameters}
            assert set(re.findall(r"(\w+):", options)) <= known, name


def test_the_command_line_matches_the_manual():
    commands = typer.main.get_command(app).commands
    documented = {}
    for name, rest in re.findall(
        r"(?:^|`|\$ |\| |/)holecard ([a-z]+)([^`\n]*)", MANUAL, re.MULTILINE
    ):
        documented.setdefault(name, set()).update(re.findall(r"--[a-z-]+", rest))
    assert documented.keys() == commands.keys()
    for name, command in commands.items():
        options = [{*p.opts, *p.secondary_opts} for p in command.params if p.opts[0][:2] == "--"]
        assert documented[name] <= set().union(*options), name
        assert all(spellings & documented[name] for spellings in options), name


def test_the_settings_match_the_manual():
    names = set(FIELDS) - {"DISCORD_TOKEN"}
    assert set(re.findall(r"HOLECARD_[A-Z_]+", MANUAL)) == names


def test_the_rule_options_match_the_manual():
    table = PAGES[ROOT / "docs/rules.md"].split("## The game")[0]
    assert re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE) == list(OPTIONS)


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for link, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text):
            target = (page.parent / link).resolve() if link else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.+)", PAGES[target], re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (page.name, anchor)
