"""The screen on which a person picks the rules to practise under."""

from collections.abc import Sequence
from typing import Any

from bot.casino.books import BOOKS
from bot.casino.declaring import SETTINGS
from bot.chat.reply import Reply
from bot.chat.screen import Screen, Style, button, joined, menu, route
from bot.client import Holecard
from bot.engine import Message
from bot.engine.rules import OPTIONS
from cogs.coach import store
from cogs.coach.practice import CHOICES, ROUTE, TITLE, Practice, rules_for


async def pressed(bot: Holecard, reply: Reply, action: str, option: str, *back: str) -> None:
    """Keep a change at once, and draw the picker again."""
    visit = await bot.look(reply.interaction)
    if action == "clear":
        await bot.db.write(store.clearing_practice_rules(visit.user))
    mine = await rules_for(bot, visit)
    if action in ("book", "set"):
        if action == "book":
            mine = Practice.of(reply.chosen)
        else:
            mine = Practice.of(mine.book, mine.options | {option: reply.chosen})
        await bot.db.write(store.keeping_practice_rules(visit.user, mine.book, mine.options))
    await reply.update(_draw(mine, reply.chosen if action == "option" else None, route(*back)))


def _draw(mine: Practice, option: str | None, back: str) -> Screen:
    """Draw the picker, with the values of an option if one is being changed."""

    def id_of(action: str, option: str = "") -> str:
        return route(ROUTE, action, option, back)

    # The book is never shown as chosen, so that picking it again undoes the changes to it.
    books = {book: book for book in BOOKS}
    options = {name: mine.worded(name) for name in CHOICES}
    rows = [
        [menu(id_of("book"), books, None, SETTINGS["book"].name)],
        [menu(id_of("option"), options, option, Message("Change one rule"))],
    ]
    about = Message("For `/train` and `/strategy`, wherever you are. No table changes.")
    if option:
        setting = SETTINGS[option]
        allowed: Sequence[Any] = OPTIONS[option]
        values = {str(value): setting.kind.shown(value) for value in allowed}
        rows.append([menu(id_of("set", option), values, None, setting.name)])
        about = setting.about
    clear = button(Message("Use the table's rules"), id_of("clear"), enabled=mine.is_own)
    rows.append([button(Message("Done"), back, Style.BLUE), clear])
    return Screen(text=joined([f"### {TITLE}", f"**{mine.name}**", about]), rows=rows)
