"""What the bot posts in the announcements channel, and what owners are told of the calendar."""

from collections.abc import Mapping, Sequence

from bot.casino import Casino, days, zones
from bot.engine import Message
from bot.store.agenda import Chore, Item
from bot.store.boards import Board, Standing
from bot.store.recaps import Recap
from bot.views import words
from bot.views.screen import Colour, Screen, page

MOST_NAMED = 5
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_BESTS = {
    Board.PROFIT: Message("Most profit: {name}, up {score:chips}"),
    Board.BIGGEST_WIN: Message("Biggest win: {name}, with {score:chips}"),
    Board.BLACKJACKS: Message("Most blackjacks: {name}, with {score:,}"),
}
SEASON_BOARDS = (Board.RICHEST, *_BESTS)


def recap(week: Recap) -> Screen:
    lines: list[str] = [
        Message(
            "Hands played: **{hands:,}** · Players: **{players:,}**",
            hands=week.hands,
            players=week.players,
        ),
        "",
    ]
    for leader in week.profits:
        rank = 1 + sum(other.score > leader.score for other in week.profits)
        lines.append(
            Message(
                "{medal} {name} is up {profit:chips}",
                medal=_MEDALS[rank],
                name=words.name(leader.name),
                profit=leader.score,
            )
        )
    if not week.profits:
        lines.append(Message("Nobody beat the house."))
    lines.append("")
    lines += [_best(Board.BIGGEST_WIN, each.name, each.score) for each in week.biggest_win]
    lines += [_best(Board.BLACKJACKS, each.name, each.score) for each in week.blackjacks]
    title = Message("The week of {monday}", monday=days.date_of(week.monday).isoformat())
    return page(title, lines)


def season_end(casino: Casino, season: int, boards: Mapping[Board, Sequence[Standing]]) -> Screen:
    podium = [each for each in boards[Board.RICHEST] if each.rank in _MEDALS]
    lines: list[str] = [
        f"{_MEDALS[each.rank]} {words.name(each.name)} · {words.chips(casino, each.score)}"
        for each in podium[:MOST_NAMED]
    ] or [Message("Nobody was on the boards.")]
    if tied := len(podium[MOST_NAMED:]):
        lines.append(Message("One more shares a place.", "Others share these places.", count=tied))
    bests = [
        _best(board, each.name, each.score)
        for board in _BESTS
        for each in boards[board][:3]
        if each.rank == 1 and each.score > 0
    ]
    if bests:
        lines += ["", *bests]
    closing = Message(
        "Every wallet starts afresh. The standings stay, under `/leaderboard season:{season}`.",
        season=season,
    )
    title = Message("Season {season} is over", season=season)
    return page(title, [*lines, "", closing], colour=Colour.GOLD)


def _best(board: Board, name: str, score: int) -> Message:
    return Message(_BESTS[board].template, name=words.name(name), score=score)


def zone(casino: Casino, now: float) -> Screen:
    ends = casino.day(now).ends
    lines = [
        Message(
            "Days, weeks and months turn at midnight **{zone}**.", zone=zones.label(casino.timezone)
        ),
        Message("The next dailies come {ends:date}, {ends:from_now}.", ends=ends),
    ]
    if ends > days.next_day(now, casino.timezone):
        lines.append(Message("Today runs long, so that nobody gets a second daily. Streaks hold."))
    return page(Message("Time zone"), lines)


def plans(casino: Casino, items: Sequence[Item], missing: Sequence[str]) -> Screen:
    due = {item.chore: days.start_of(item.day, casino.timezone) for item in items}
    lines = [Message("I post no announcements. Give `channel:` to have them.")]
    if Chore.RECAP in due:
        lines = [
            Message(
                "Each week's recap and each season's winners go to <#{channel}>. "
                "The next recap is due {at:date}.",
                channel=casino.announcements,
                at=due[Chore.RECAP],
            )
        ]
    if Chore.END_SEASON in due:
        lines.append(
            Message(
                "Seasons run monthly. Season {season} ends {at:date}, and every wallet is reset.",
                season=casino.season,
                at=due[Chore.END_SEASON],
            )
        )
    else:
        lines.append(Message("A season ends only when you use `/casino season`."))
    if missing:
        lines.append(
            Message(
                "⚠️ I cannot post there until I have **{permissions}**. "
                "Allow that under Edit Channel → Permissions.",
                permissions=words.listed(list(missing)),
            )
        )
    return page(Message("Announcements"), lines, colour=Colour.WARNING if missing else Colour.FELT)
