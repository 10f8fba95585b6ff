"""What a server's owners are shown: their log, and what they are asked to confirm."""

from collections.abc import Sequence

from bot.balances import Sheet
from bot.balances.sheet import FAULTS_LISTED, Fault
from bot.casino import Casino
from bot.engine import CHIP, Message
from bot.store.owners import Imported, Logged
from bot.views import acts, words
from bot.views.screen import (
    CANCEL_ROUTE,
    Colour,
    Component,
    Screen,
    Style,
    button,
    joined,
    page,
    pager,
    route,
)

LOG_ROUTE = "log"
SEASON_ROUTE = "season"
IMPORT_ROUTE = "import"
DEEDS_A_PAGE = 10
ROWS_SHOWN = 5
LONGEST_DEED = 380


def log(deeds: Sequence[Logged], at: int) -> Screen:
    lines = [_deed(deed) for deed in deeds[:DEEDS_A_PAGE]]
    row = pager(LOG_ROUTE, at, len(deeds) > DEEDS_A_PAGE, Message("Newer"), Message("Older"))
    return page(Message("What owners and staff have done"), lines or [Message("Nothing yet.")], row)


def copied(deeds: Sequence[Logged]) -> Screen:
    """An embed, since a mention in one pings nobody."""
    return page("", map(_deed, deeds))


def _deed(deed: Logged) -> str:
    actor = Message("The host") if deed.actor is None else words.name(deed.actor)
    sentence = acts.sentence(
        deed.deed, actor, "" if deed.subject is None else words.name(deed.subject)
    )
    return f"{words.when(deed.at, 'f')} {sentence[:LONGEST_DEED]}"


def new_season(casino: Casino) -> Screen:
    season, chips = casino.season, words.chips(casino, casino.starting_chips * CHIP)
    effects = [
        Message("Every table closes: open bets are returned and dealt hands stood."),
        Message("Every wallet goes back to {chips}.", chips=chips),
        Message("Leaderboards and records start afresh."),
        Message("The standings stay, under `/leaderboard season:{season}`.", season=season),
    ]
    lines = [*(f"- {effect}" for effect in effects), Message("This cannot be undone.")]
    label = Message("Start season {season}", season=season + 1)
    start = button(label, route(SEASON_ROUTE, season), Style.RED)
    return _question(Message("End season {season}?", season=season), lines, start)


def import_preview(casino: Casino, sheet: Sheet, ticket: int) -> Screen:
    rows, faults = sheet.rows, sheet.faults
    summary = Message(
        "This is {format}, with {count:,} balance: {total} in all.",
        "This is {format}, with {count:,} balances: {total} in all.",
        format=words.plain(sheet.format),
        count=len(rows),
        total=words.chips(casino, sum(row.balance for row in rows)),
    )
    samples = [
        f"- {words.plain(row.name) or row.user_id}: {words.chips(casino, row.balance)}"
        for row in rows[:ROWS_SHOWN]
    ]
    warning = Message(
        "Nothing has changed yet. Importing replaces these balances, and closes the tables at "
        "which their owners have {currency}."
    )
    lines = [summary, *samples, *_bad_rows(faults), "", warning]
    label = Message("Skip bad rows and import") if faults else Message("Import")
    go = button(label, route(IMPORT_ROUTE, ticket), Style.RED, enabled=bool(rows))
    screen = _question(Message("Import these balances?"), lines, go)
    listing = "\n".join(f"line {fault.line}: {fault.cause}" for fault in faults[:FAULTS_LISTED])
    return screen._replace(file=("bad-rows.txt", listing.encode())) if faults else screen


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


def _question(title: Message, lines: Sequence[str], go: Component) -> Screen:
    cancel = button(Message("Cancel"), CANCEL_ROUTE)
    return page(title, lines, [go, cancel], colour=Colour.WARNING)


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
