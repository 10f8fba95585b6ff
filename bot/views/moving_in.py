"""An import, as its owner sees it: the question of columns, the preview and the result."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from bot.balances import Fault, Row, Sheet, Unclear
from bot.balances.sheet import FAULTS_LISTED
from bot.casino import Casino
from bot.engine import CHIP, Message
from bot.store.owners import Imported
from bot.store.players import Player
from bot.views import words
from bot.views.screen import (
    CANCEL_ROUTE,
    Colour,
    Component,
    Screen,
    Style,
    button,
    joined,
    menu,
    page,
    route,
)

IMPORT_ROUTE = "import"
PREVIEW_ROUTE = "import-preview"
COLUMNS_ROUTE = "import-columns"
ROWS_SHOWN = 5
MOST_CHOICES = 25
MOST_SUMMED = 10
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
    lines = [
        words.with_plain_values(unclear.message),
        Message("Pick one column, or several to add up. Nothing has changed yet."),
    ]
    rows = [_columns(unclear.choices, plan)], [button(Message("Cancel"), CANCEL_ROUTE)]
    return page(Message("Which columns hold the balance?"), lines, *rows, colour=Colour.WARNING)


def _columns(choices: Mapping[int, str], plan: Plan) -> Component:
    labels = {str(at + 1): label for at, label in list(choices.items())[:MOST_CHOICES]}
    picker = menu(route(COLUMNS_ROUTE, plan.ticket), labels, None, Message("Pick columns…"))
    for option in picker["options"]:
        option["default"] = int(option["value"]) in plan.columns
    return picker | {"max_values": min(len(labels), MOST_SUMMED)}


def richest(sheet: Sheet) -> list[Row]:
    """The rows that a preview shows."""
    return nlargest(ROWS_SHOWN, sheet.rows, key=lambda row: row.balance)


def preview(casino: Casino, sheet: Sheet, shown: Mapping[Row, Player | None], plan: Plan) -> Screen:
    rows, faults = sheet.rows, sheet.faults
    summary = Message(
        "This is {format}, with {count:,} balance: {total} in all.",
        "This is {format}, with {count:,} balances: {total} in all.",
        format=words.plain(str(sheet.format)),
        count=len(rows),
        total=words.chips(casino, sum(row.balance for row in rows)),
    )
    lines = [summary, words.plain(str(sheet.columns))]
    lines += [f"- {_change(row, player)}" for row, player in shown.items()]
    if more := len(rows) - len(shown):
        lines.append(Message("…and {count:,} more row.", "…and {count:,} more rows.", count=more))
    advice, scaling = _scaling(casino, max((row.balance for row in shown), default=0), plan)
    warning = Message(
        "Nothing has changed yet. Importing replaces these balances, and closes the tables at "
        "which their owners have {currency}."
    )
    label = Message("Skip bad rows and import") if faults else Message("Import")
    go = button(label, plan.route(IMPORT_ROUTE), Style.RED, enabled=bool(rows))
    screen = page(
        Message("Import these balances?"),
        [*lines, *advice, *_bad_rows(faults), "", warning],
        [_columns(sheet.choices, plan)] if plan.columns else [],
        scaling,
        [go, button(Message("Cancel"), CANCEL_ROUTE)],
        colour=Colour.WARNING,
    )
    listing = "\n".join(f"line {fault.line}: {fault.cause}" for fault in faults[:FAULTS_LISTED])
    return screen._replace(file=("bad-rows.txt", listing.encode())) if faults else screen


def _change(row: Row, player: Player | None) -> str:
    name = words.plain((player and player.name) or row.name) or row.user_id
    old = words.figure(player.worth) if player else Message("no wallet")
    return f"{name}: {old} → **{words.figure(row.balance)}**"


def _scaling(casino: Casino, largest: int, plan: Plan) -> tuple[list[str], list[Component]]:
    """The offer to bring a fortune within the table's reach, or to take that back."""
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
        "The largest balance dwarfs the maximum bet of {limit:chips}. "
        "You can scale all of them down first.",
        limit=limit,
    )
    label = Message("Divide by {divisor:,}", divisor=divisor)
    return ["", advice], [button(label, plan._replace(divisor=divisor).route(PREVIEW_ROUTE))]


def _bad_rows(faults: Sequence[Fault]) -> list[str]:
    if not faults:
        return []
    heading = Message("{count:,} bad row", "{count:,} bad rows", count=len(faults))
    causes = [
        Message("Line {line}: {cause}", line=line, cause=words.plain(cause[:200]))
        for line, cause in faults[:ROWS_SHOWN]
    ]
    return [
        f"### {heading}",
        *(f"- {cause}" for cause in causes),
        Message("Mend the file and send it again, or skip these. They are all in the attachment."),
    ]


def imported(sheet: Sheet, result: Imported, erased: int = 0) -> str:
    done = Message(
        "Imported {count:,} balance; {changed:,} changed.",
        "Imported {count:,} balances; {changed:,} changed.",
        count=len(sheet.rows),
        changed=result.changed,
    )
    exceptions = [
        Message(
            "Skipped {count:,} bad row.", "Skipped {count:,} bad rows.", count=len(sheet.faults)
        ),
        Message(
            "Left out {count:,} who erased their data and has not played since.",
            "Left out {count:,} who erased their data and have not played since.",
            count=erased,
        ),
        Message(
            "{count:,} had {currency} on a table: import again to set that balance.",
            "{count:,} had {currency} on a table: import again to set theirs.",
            count=len(result.passed_over),
        ),
    ]
    return joined([done, *(each for each in exceptions if each.values["count"])], " ")
