"""What a server's owners are shown: their log, and what they are asked to confirm."""

from collections.abc import Sequence

from bot.casino import Casino
from bot.engine import CHIP, Message
from bot.store.owners import Logged
from bot.views import acts, words
from bot.views.screen import (
    CANCEL_ROUTE,
    Colour,
    Screen,
    Style,
    button,
    page,
    pager,
    route,
)

LOG_ROUTE = "log"
SEASON_ROUTE = "season"
DEEDS_A_PAGE = 10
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
    row = [start, button(Message("Cancel"), CANCEL_ROUTE)]
    return page(Message("End season {season}?", season=season), lines, row, colour=Colour.WARNING)
