"""What a server's owners are shown: their log, and what they are asked to confirm."""

from collections.abc import Sequence

from bot.balances import Sheet
from bot.balances.sheet import FAULTS_LISTED
from bot.casino import Casino
from bot.engine import CHIP
from bot.store.owners import Imported, Logged
from bot.views import acts, words
from bot.views.screen import CANCEL, Colour, Screen, Style, button, page, pager, route

LOG_ROUTE = "log"
SEASON_ROUTE = "season"
IMPORT_ROUTE = "import"
DEEDS_A_PAGE = 10
ROWS_SHOWN = 5
LONGEST_DEED = 380


def log(deeds: Sequence[Logged], at: int) -> Screen:
    lines = [_deed(deed) for deed in deeds[:DEEDS_A_PAGE]]
    row = pager(LOG_ROUTE, at, len(deeds) > DEEDS_A_PAGE, "Newer", "Older")
    return page("What owners and staff have done", lines or ["Nothing yet."], row)


def copied(deeds: Sequence[Logged]) -> Screen:
    """An embed, since a mention in one pings nobody."""
    return page("", map(_deed, deeds))


def _deed(deed: Logged) -> str:
    actor = "The host" if deed.actor is None else words.name(deed.actor)
    sentence = acts.sentence(
        deed.deed, actor, "" if deed.subject is None else words.name(deed.subject)
    )
    return f"{words.when(deed.at, 'f')} {sentence[:LONGEST_DEED]}"


def new_season(casino: Casino) -> Screen:
    lines = [
        "- Every table closes: open bets are returned and dealt hands stood.",
        f"- Every wallet goes back to {words.chips(casino, casino.starting_chips * CHIP)}.",
        "- Leaderboards and records start afresh.",
        f"- The standings stay, under `/leaderboard season:{casino.season}`.",
        "This cannot be undone.",
    ]
    start = button(
        f"Start season {casino.season + 1}", route(SEASON_ROUTE, casino.season), Style.RED
    )
    return page(f"End season {casino.season}?", lines, [start, CANCEL], colour=Colour.WARNING)


def import_preview(casino: Casino, sheet: Sheet, ticket: int) -> Screen:
    rows, faults = sheet.rows, sheet.faults
    total = words.chips(casino, sum(row.balance for row in rows))
    balances = words.count(len(rows), "balance")
    lines = [f"This is {words.plain(sheet.format)}, with {balances}: {total} in all."]
    lines += [
        f"- {words.plain(row.name) or row.user_id}: {words.chips(casino, row.balance)}"
        for row in rows[:ROWS_SHOWN]
    ]
    if faults:
        lines.append(f"### {words.count(len(faults), 'bad row')}")
        lines += [f"- Line {f.line}: {words.plain(f.cause[:200])}" for f in faults[:ROWS_SHOWN]]
        lines.append(
            "Mend the file and send it again, or skip these. They are all in the attachment."
        )
    lines.append(
        "\nNothing has changed yet. Importing replaces these balances, and closes the tables at "
        "which their owners have chips."
    )
    label = "Skip bad rows and import" if faults else "Import"
    go = button(label, route(IMPORT_ROUTE, ticket), Style.RED, enabled=bool(rows))
    screen = page("Import these balances?", lines, [go, CANCEL], colour=Colour.WARNING)
    listing = "\n".join(f"line {fault.line}: {fault.cause}" for fault in faults[:FAULTS_LISTED])
    return screen._replace(file=("bad-rows.txt", listing.encode())) if faults else screen


def imported(sheet: Sheet, result: Imported, erased: int = 0) -> str:
    text = f"Imported {words.count(len(sheet.rows), 'balance')}; {result.changed:,} changed."
    if sheet.faults:
        text += f" Skipped {words.count(len(sheet.faults), 'bad row')}."
    if erased:
        text += f" Left out {erased:,} who erased their data and have not played since."
    if result.passed_over:
        text += f" {len(result.passed_over):,} had chips on a table: import again to set theirs."
    return text
