"""A page of a leaderboard, with the means to switch and page it."""

from collections.abc import Mapping

from bot.casino import Casino
from bot.casino.players import Player
from bot.casino.tallies import Span
from bot.chat.screen import ActionRow, Screen, joined, menu, page, pager, route
from bot.engine import Message, Text
from bot.text import words, zones
from cogs.leaderboard.boards import FEWEST_DECISIONS, SKILL, accuracy
from cogs.leaderboard.hooks import every_board
from cogs.leaderboard.store import Page, Query

ROUTE = "board"

SPANS = {
    Span.DAY: Message("Today"),
    Span.WEEK: Message("This week"),
    Span.MONTH: Message("This month"),
    Span.ALL: Message("Whole season"),
}

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def draw(
    casino: Casino,
    query: Query,
    found: Page,
    asker: Player,
    asked: Span = Span.ALL,
    titles: Mapping[int, str] = {},
) -> Screen:
    """Draw a page. `asked` is the period that was asked for, which not every board has."""
    board = every_board()[query.board]
    shown = {each.player: each.name for each in (*found.leaders, *found.standings)}
    names = words.told_apart(shown | {asker.id: asker.name})

    def is_short(score: int) -> bool:
        return board is SKILL and score < 0

    def line(rank: int, player: int, score: int) -> str:
        name = words.titled(names[player], titles.get(player, ""))
        shown = accuracy(*found.moves[player]) if player in found.moves else board.shown(score)
        medal = f" {MEDALS[rank]}" if rank in MEDALS and not is_short(score) else ""
        pointer = " ◀" if player == asker.id else ""
        place = Message("`#{rank:,}`", rank=rank)
        return f"{place} {name} · {shown}{medal}{pointer}"

    has_spans = board.has_periods and query.is_current
    title = [board.label]
    if has_spans:
        title.append(SPANS[query.span])
    if casino.season > 1:
        title.append(Message("season {season}", season=query.season))
    lines: list[Text] = [line(each.rank, each.player, each.score) for each in found.standings]
    if short := sum(is_short(each.score) for each in found.standings):
        lines.insert(-short, Message("Under {fewest} moves so far:", fewest=FEWEST_DECISIONS))
    lines = lines or [Message("Nobody yet.")]
    if not found.own:
        lines += ["", Message("{name} is not on this board.", name=words.name(asker.name))]
    elif all(standing.player != asker.id for standing in found.standings):
        lines += ["", line(found.own[0], asker.id, found.own[1])]
    if asked is not Span.ALL and not has_spans:
        lines += ["", _no_periods(query)]
    if not found.is_checked:
        checking = Message("Still checking who has left the server.")
        lines += ["", checking]

    state = route(ROUTE, asker.user_id, query.season, query.board, query.span.value)
    boards = {name: each.choice for name, each in every_board().items()}
    rows: list[ActionRow] = [[menu(route(state, "board"), boards, board.name, Message("Board"))]]
    if has_spans:
        spans = {str(span.value): label for span, label in SPANS.items()}
        rows.append([menu(route(state, "span"), spans, str(query.span.value), Message("Period"))])
    if query.page or found.has_next:
        rows.append(pager(state, query.page, found.has_next, Message("Previous"), Message("Next")))
    footer = [board.about]
    if has_spans and query.span is not Span.ALL:
        footer.append(Message("Time zone: {zone}", zone=zones.label(query.zone)))
    return page(joined(title, " · "), lines, *rows, footer=joined(footer, " "))


def _no_periods(query: Query) -> Message:
    if query.is_current:
        return Message("{board} has no periods. Try Skill.", board=every_board()[query.board].label)
    return Message("A finished season has only final standings.")
