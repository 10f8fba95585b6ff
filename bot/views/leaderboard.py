"""A page of a leaderboard, with the means to switch and page it."""

from collections.abc import Mapping

from bot.casino import Casino, zones
from bot.engine import Message, figure, signed
from bot.store.boards import FEWEST_DECISIONS, FEWEST_HANDS, RATE, Board, Page, Query
from bot.store.players import Player
from bot.store.tallies import Span
from bot.views import words
from bot.views.screen import ActionRow, Screen, menu, page, pager, route

ROUTE = "board"

BOARDS = {
    Board.RICHEST: "Richest",
    Board.PROFIT: "Profit",
    Board.BIGGEST_WIN: "Biggest win",
    Board.WIN_RATE: "Win rate",
    Board.BLACKJACKS: "Blackjacks",
    Board.STREAK: "Longest streak",
    Board.SKILL: "Skill",
    Board.TOURNAMENTS: Message("Tournament wins"),
}
SPANS = {Span.DAY: "Today", Span.WEEK: "This week", Span.MONTH: "This month", Span.ALL: "All time"}

_ABOUT = {
    Board.RICHEST: "Chips on a table count as yours.",
    Board.PROFIT: "Won less lost at the tables. Gifts and dailies do not count.",
    Board.BIGGEST_WIN: "The most gained in one round.",
    Board.WIN_RATE: f"Hands won, of at least {FEWEST_HANDS} played.",
    Board.BLACKJACKS: "21 in the first two cards.",
    Board.STREAK: "Rounds won in a row. A push does not end a streak.",
    Board.SKILL: f"Best moves, of at least {FEWEST_DECISIONS} made without a hint.",
    Board.TOURNAMENTS: Message("First places in tournaments. Duels do not count."),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def draw(
    casino: Casino,
    query: Query,
    found: Page,
    asker: Player,
    asked: Span = Span.ALL,
    titles: Mapping[int, str] | None = None,
) -> Screen:
    """`asked` is the period that was asked for, which not every board has."""

    def named(player: int, name: str) -> str:
        return words.titled(name, titles.get(player, "") if titles else "")

    has_spans = query.board is not Board.RICHEST and query.is_current
    title = [BOARDS[query.board]]
    if has_spans:
        title.append(SPANS[query.span].lower())
    if casino.season > 1:
        title.append(f"season {query.season}")
    lines = [
        _line(query, each.rank, named(each.player, each.name), each.score, each.player == asker.id)
        for each in found.standings
    ] or ["Nobody yet."]
    if not found.own:
        lines += ["", f"{words.name(asker.name)} is not on this board."]
    elif all(standing.player != asker.id for standing in found.standings):
        lines += ["", _line(query, found.own[0], named(asker.id, asker.name), found.own[1], True)]
    if asked is not Span.ALL and not has_spans:
        lines += ["", _no_periods(query, asked)]
    if not found.is_checked:
        lines += ["", "I am still checking who has left the server. Look again in a minute."]

    state = route(ROUTE, asker.user_id, query.season, query.board, query.span.value)
    boards = {board.value: label for board, label in BOARDS.items()}
    rows: list[ActionRow] = [[menu(route(state, "board"), boards, query.board.value, "Board")]]
    if has_spans:
        spans = {str(span.value): label for span, label in SPANS.items()}
        rows.append([menu(route(state, "span"), spans, str(query.span.value), "Period")])
    if query.page or found.has_next:
        rows.append(pager(state, query.page, found.has_next, "Previous", "Next"))
    footer = _ABOUT[query.board]
    if has_spans and query.span is not Span.ALL:
        footer += " " + Message("Days are {zone}.", zone=zones.label(query.zone))
    return page(" · ".join(title), lines, *rows, footer=footer)


def _no_periods(query: Query, asked: Span) -> str:
    ignored = f"The period “{SPANS[asked]}” does not apply"
    if query.is_current:
        return f"{ignored}: Richest ranks the chips held now. Profit has periods."
    return f"{ignored}: a finished season keeps only its final standings."


def _line(query: Query, rank: int, name: str, score: int, is_asker: bool) -> str:
    match query.board:
        case Board.PROFIT | Board.BIGGEST_WIN:
            shown = signed(score)
        case Board.RICHEST:
            shown = figure(score)
        case Board.WIN_RATE | Board.SKILL:
            shown = f"{score / RATE:.2%}"
        case _:
            shown = f"{score:,}"
    medal = f" {_MEDALS[rank]}" if rank in _MEDALS else ""
    pointer = " ◀" if is_asker else ""
    return f"`#{rank:,}` {name} · {shown}{medal}{pointer}"
