"""The released paths of modules that have moved. Each imports as the module itself."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "bot.amounts": "bot.casino.amounts",
    "bot.books": "bot.casino.books",
    "bot.chat.desk": "bot.chat.router",
    "bot.chat.message": "bot.chat.table_message",
    "bot.chat.messages": "bot.chat.table_messages",
    "bot.chat.trouble": "bot.chat.failures",
    "bot.chores": "bot.runtime.background",
    "bot.demo": "bot.app.demo",
    "bot.dossier": "cogs.download",
    "bot.jobs": "bot.coach.jobs",
    "bot.monitor": "bot.app.monitor",
    "bot.proof": "bot.rounds.proof",
    "bot.running": "bot.app.running",
    "bot.script": "bot.rounds.script",
    "bot.settings": "bot.runtime.settings",
    "bot.shards": "bot.runtime.shards",
    "bot.simulation": "bot.coach.simulation",
    "bot.store.records": "bot.rounds.record",
    "bot.worker": "bot.runtime.worker",
}


class Aliases(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
