"""What Holecard offers to hosts and to other code, as plain data.

At a release, `python -m tests.interface.surface` writes the snapshot that later versions keep to.
"""

import asyncio
import csv
import dis
import inspect
import json
import sqlite3
import tempfile
from contextlib import closing
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import GenericAlias

import aiohttp
import typer.main
from typer.testing import CliRunner

from bot.app.monitor import monitoring
from bot.cli import app
from bot.client import Holecard
from bot.db import open_database
from bot.runtime.settings import FIELDS, Settings
from tests.support.postgres import free_port

SNAPSHOT = Path(__file__).with_name("released.json")
FIXTURES = Path(__file__).parents[1] / "fixtures"
ROUND = {
    "id": 1,
    "rules": "classic",
    "bets": [20],
    "cards": "9s 5d 2h Kc Qh 4d",
    "moves": ["double"],
}
PACKAGES = ("engine", "odds", "balances")
LIMITS = ("min_value", "max_value", "min_length", "max_length")


def names():
    """Each public name and attribute, with its arguments or its value where it has them."""
    modules = {f"bot.{name}": import_module(f"bot.{name}").__all__ for name in PACKAGES}
    found = {}
    for module, listed in modules.items():
        for name in listed:
            thing = getattr(import_module(module), name)
            found[f"{module}.{name}"] = _describe(thing)
            if inspect.isclass(thing):
                for attribute in _attributes(thing):
                    member = getattr(thing, attribute, None)
                    is_fixed = inspect.isroutine(member) or isinstance(member, Enum)
                    found[f"{module}.{name}.{attribute}"] = _describe(member) if is_fixed else {}
    return found


def _describe(thing):
    if isinstance(thing, Enum):
        return {"value": thing.value} if isinstance(thing, str) else {}
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return {"caught_as": sorted(kind.__name__ for kind in thing.__mro__[:-3])}
    if inspect.isclass(thing) and issubclass(thing, Enum | str | int):
        return {}
    if isinstance(thing, GenericAlias):
        return {}
    if callable(thing):
        parameters = inspect.signature(thing).parameters.values()
        return {
            "is_async": inspect.iscoroutinefunction(thing),
            "arguments": [[p.name, p.kind.name, _default(p)] for p in parameters],
        }
    if isinstance(thing, dict):
        return {"keys": sorted(map(str, thing))}
    return {"value": repr(thing)}


def _default(parameter):
    if parameter.default is parameter.empty:
        return None
    return "a function" if callable(parameter.default) else repr(parameter.default)


def _attributes(kind):
    """Those of Holecard's own classes, with any that `__init__` sets."""
    found = set(getattr(kind, "__members__", ()))
    for base in kind.__mro__:
        if base.__module__.split(".")[0] in ("bot", "cogs"):
            found |= {*vars(base), *inspect.get_annotations(base)}
            if inspect.isfunction(init := vars(base).get("__init__")):
                steps = dis.get_instructions(init)
                found |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
    return sorted(name for name in found if not name.startswith("_"))


def settings():
    """The database's default depends on the machine, so only its file's name is kept."""
    found = {name: str(getattr(Settings(), field)) for name, field in FIELDS.items()}
    return found | {"HOLECARD_DATABASE": Path(Settings().database).name}


def command_line():
    root, found = typer.main.get_command(app), {}
    for name, command in {"": root, **root.commands}.items():
        title = f"holecard {name}".strip()
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        found[title] = {"needs": sum(p.required for p in command.params)}
        for p in command.params:
            spellings = [*p.opts, *p.secondary_opts]
            for spelling in [f"#{arguments.index(p) + 1}"] if p in arguments else spellings:
                found[f"{title} {spelling}"] = {
                    "is_flag": getattr(p, "is_flag", False),
                    "repeats": p.multiple or p.nargs == -1,
                }
    return found


def outputs(folder):
    """Exit codes, JSON and CSV, from commands run on the release's own database and proof."""
    database = Path(folder) / "midgame.db"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((FIXTURES / "midgame.sql").read_text("utf-8"))
    posted = json.loads((FIXTURES / "midgame.json").read_text("utf-8"))
    proof, guild = posted["proof"], posted["scenes"]["hand"]["guild"]

    def run(line, given=None, read=None):
        given = json.dumps(given) if isinstance(given, dict) else given
        result = CliRunner().invoke(
            app, line, input=given, env={"HOLECARD_DATABASE": str(database)}, catch_exceptions=False
        )
        return {"exit": result.exit_code, "output": read and read(result.stdout)}

    def figures(text):
        return json.loads(text, parse_float=lambda figure: round(float(figure), 6))

    def keys(text):
        return {"keys": sorted(json.loads(text))}

    def rows(text):
        return list(csv.reader(text.splitlines()))

    return {
        "odds": run("odds --option decks=1 --option max_hands=1 --json", read=figures),
        "odds of a hand": run("odds --hand 'T 6' --up T --json", read=figures),
        "odds of no book": run("odds --rules nowhere"),
        "simulate": run(
            "simulate --option decks=1 --option max_hands=1 --rounds 20 --seed 1 --json", read=keys
        ),
        "replay": run("replay -", ROUND, figures),
        "replay of an illegal move": run("replay -", ROUND | {"moves": ["split"]}, keys),
        "verify": run("verify -", proof),
        "verify of an altered proof": run("verify -", proof | {"salt": "1"}),
        "export": run(f"export --guild {guild}", read=rows),
        "import": run(
            "import - --guild 700000000000000001", "user_id,balance\n810000000000000004,5\n"
        ),
        "audit": run("audit"),
        "an unknown flag": run("audit --nothing"),
    }


async def slash_commands(holecard):
    await holecard.load_features()
    found = {}

    def add(title, node):
        options = node.get("options", [])
        found[title] = {
            "type": node["type"],
            "needs": [option["name"] for option in options if option.get("required")],
            "choices": [choice["value"] for choice in node.get("choices", [])],
            **{key: node[key] for key in (*LIMITS, "default_member_permissions") if key in node},
        }
        for option in options:
            add(f"{title} {option['name']}", option)

    for command in holecard.tree.get_commands():
        add(f"/{command.name}", command.to_dict(holecard.tree))
    return found


async def monitor(holecard):
    port = free_port()
    async with (
        monitoring(holecard, "127.0.0.1", port),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client,
    ):
        health = await client.get("/health")
        checks = await health.json()
        lines = (await (await client.get("/metrics")).text()).splitlines()
    metrics = [line.removeprefix("# TYPE ") for line in lines if line.startswith("# TYPE holecard")]
    return {"status": health.status, "health": checks, "metrics": metrics}


async def _snapshot(folder):
    async with await open_database(f"{folder}/holecard.db") as db:
        holecard = Holecard(db)
        return {
            "names": names(),
            "settings": settings(),
            "command_line": command_line(),
            "slash_commands": await slash_commands(holecard),
            "monitor": await monitor(holecard),
        }


def _one_fact_a_line(snapshot):
    parts = []
    for part, facts in snapshot.items():
        lines = [f"  {json.dumps(name)}: {json.dumps(fact)}" for name, fact in facts.items()]
        parts.append(f' "{part}": {{\n' + ",\n".join(lines) + "\n }")
    return "{\n" + ",\n".join(parts) + "\n}\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        snapshot = asyncio.run(_snapshot(folder)) | {"outputs": outputs(folder)}
    SNAPSHOT.write_text(_one_fact_a_line(snapshot), "utf-8")
