"""An import, as its owner sees it: the question of columns, the preview and the result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from bot.balances import Fault, Row, Sheet, Unclear
from bot.casino import Casino
from bot.casino.imports import Imported, Pending
from bot.casino.players import Player
from bot.chat import screen
from bot.chat.screen import CANCEL_ROUTE, Colour, Screen, Style, button, joined, menu, page, route
from bot.engine import CHIP, Message, Text
from bot.text import words

IMPORT_ROUTE = "import"
PREVIEW_ROUTE = "import-preview"
COLUMNS_ROUTE = "import-columns"
ROWS_SHOWN = 5
CHOICES_A_MENU = 25
MOST_MENUS = 3
MOST_SUMMED = 8
FORTUNE = 100
"""In maximum bets. With more than this, no hand matters."""


class Plan(NamedTuple):
    """What the owner has chosen so far. Each button carries it, so it does what its screen said."""

    ticket: int
    columns: tuple[int, ...] = ()
    divisor: int = 1

    @classmethod
    def parse(cls, ticket: str, divisor: str = "1", *columns: str) -> "Plan":
        return cls(int(ticket), tuple(map(int, columns)), int(divisor))

    def route(self, name: str) -> str:
        return route(name, self.ticket, self.divisor, *self.columns)


def which_columns(unclear: Unclear, plan: Plan) -> Screen:
    lines: list[Text] = [
        words.with_plain_values(unclear.message),
        Message("Pick one column, or several to add up."),
    ]
    if more := len(list(unclear.choices)[MOST_MENUS * CHOICES_A_MENU :]):
        lines.append(Message("Columns not shown: {count:,}.", count=more))
    rows = *_menus(unclear.choices, plan), [button(Message("Cancel"), CANCEL_ROUTE)]
    return page(Message("Which columns hold the balance?"), lines, *rows, colour=Colour.WARNING)


def _menus(choices: Mapping[int, Text], plan: Plan) -> Iterator[screen.ActionRow]:
    """Offer the columns. Each menu's id carries what is picked in the others."""
    numbers = [at + 1 for at in choices][: MOST_MENUS * CHOICES_A_MENU]
    for start in range(0, len(numbers), CHOICES_A_MENU):
        own = numbers[start : start + CHOICES_A_MENU]
        others = [number for number in plan.columns if number not in own]
        labels = {str(number): choices[number - 1] for number in own}
        id = route(COLUMNS_ROUTE, plan.ticket, start, *others)
        picker = menu(id, labels, None, Message("Pick columns…"))
        for option in picker["options"]:
            option["default"] = int(option["value"]) in plan.columns
        most = max(1, min(len(own), MOST_SUMMED - len(others)))
        yield [picker | {"min_values": 0, "max_values": most}]


def to_set(sheet: Sheet, pending: Pending) -> Sheet:
    """Keep only the rows that importing it would set."""
    return replace(sheet, rows=[row for row in sheet.rows if row.user_id in pending.users])


def richest(sheet: Sheet) -> list[Row]:
    """Pick the rows that a preview shows."""
    return nlargest(ROWS_SHOWN, sheet.rows, key=lambda row: row.balance)


def preview(
    casino: Casino, sheet: Sheet, shown: Mapping[Row, Player | None], plan: Plan, pending: Pending
) -> Screen:
    rows, faults = sheet.rows, sheet.faults
    summary = Message(
        "Read {format}: {count:,} balance, {total} in all.",
        "Read {format}: {count:,} balances, {total} in all.",
        format=words.plain(str(sheet.format)),
        count=len(rows),
        total=words.chips(casino, sum(row.balance for row in rows)),
    )
    lines: list[Text] = [summary, words.plain(str(sheet.columns))]
    lines += [f"- {_change(row, player)}" for row, player in shown.items()]
    if more := len(rows) - len(shown):
        lines.append(Message("…and {count:,} more row.", "…and {count:,} more rows.", count=more))
    lines += _left_out(pending)
    advice, scaling = _scaling(casino, max((row.balance for row in shown), default=0), plan)
    warning = Message("Importing replaces these balances and closes these players' tables.")
    label = Message("Import good rows") if faults else Message("Import")
    go = button(label, plan.route(IMPORT_ROUTE), Style.RED, enabled=bool(rows or pending.done))
    asking = page(
        Message("Import these balances?"),
        [*lines, *advice, *_bad_rows(faults), "", warning],
        *(_menus(sheet.choices, plan) if plan.columns else ()),
        scaling,
        [go, button(Message("Cancel"), CANCEL_ROUTE)],
        colour=Colour.WARNING,
    )
    listing = "\n".join(f"line {fault.line}: {fault.cause}" for fault in faults)
    return asking._replace(file=("bad-rows.txt", listing.encode())) if faults else asking


def _change(row: Row, player: Player | None) -> str:
    name = words.plain((player and player.name) or row.name) or row.user_id
    old = words.figure(player.worth) if player else Message("no wallet")
    return f"{name}: {old} → **{words.figure(row.balance)}**"


def _scaling(casino: Casino, largest: int, plan: Plan) -> tuple[list[Text], screen.ActionRow]:
    """Offer to bring a fortune within the table's reach, or to take that back."""
    if plan.divisor > 1:
        done = Message("Every balance is divided by {divisor:,}.", divisor=plan.divisor)
        undo = plan._replace(divisor=1).route(PREVIEW_ROUTE)
        return ["", done], [button(Message("Do not divide"), undo)]
    limit, divisor = casino.rules.max_bet * CHIP, 1
    while largest > FORTUNE * limit * divisor:
        divisor *= 10
    if divisor == 1:
        return [], []
    advice = Message(
        "Some balances are far above the maximum bet of {limit:chips}.",
        limit=limit,
    )
    label = Message("Divide by {divisor:,}", divisor=divisor)
    return ["", advice], [button(label, plan._replace(divisor=divisor).route(PREVIEW_ROUTE))]


def _bad_rows(faults: Sequence[Fault]) -> list[Text]:
    if not faults:
        return []
    heading = Message("{count:,} bad row", "{count:,} bad rows", count=len(faults))
    causes = [
        Message("Line {line}: {cause}", line=line, cause=words.plain(str(cause)[:200]))
        for line, cause in faults[:ROWS_SHOWN]
    ]
    return [
        f"### {heading}",
        *(f"- {cause}" for cause in causes),
        Message("Fix and resend the file, or skip these rows."),
    ]


def _left_out(pending: Pending) -> list[Message]:
    reasons = [
        Message(
            "Skipping {count:,} player who erased their data.",
            "Skipping {count:,} players who erased their data.",
            count=pending.erased,
        ),
        Message(
            "Skipping {count:,} balance already imported.",
            "Skipping {count:,} balances already imported.",
            count=pending.done,
        ),
    ]
    return [each for each in reasons if each.values["count"]]


def imported(sheet: Sheet, result: Imported, pending: Pending) -> str:
    done = Message(
        "Imported {count:,} balance; {changed:,} changed.",
        "Imported {count:,} balances; {changed:,} changed.",
        count=len(pending.users) - len(result.passed_over),
        changed=result.changed,
    )
    exceptions = [
        Message(
            "Skipped {count:,} bad row.", "Skipped {count:,} bad rows.", count=len(sheet.faults)
        ),
        *_left_out(pending),
        Message(
            "{count:,} player was mid-round. Import again for them.",
            "{count:,} players were mid-round. Import again for them.",
            count=len(result.passed_over),
        ),
    ]
    return joined([done, *(each for each in exceptions if each.values["count"])], " ")
