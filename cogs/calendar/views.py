"""What the bot posts in the announcements channel, and what owners are told of the calendar."""

from collections.abc import Mapping, Sequence

from bot.casino import Casino, days
from bot.chat.screen import Colour, Screen, page
from bot.engine import Message, Text
from bot.text import words, zones
from cogs.calendar.store import Chore, Item, Recap
from cogs.leaderboard.boards import (
    BIGGEST_WIN,
    BLACKJACKS,
    FEWEST_DECISIONS,
    PROFIT,
    RICHEST,
    SKILL,
    accuracy,
)
from cogs.leaderboard.store import Page
from cogs.leaderboard.views import MEDALS

MOST_NAMED = 5
_BESTS = {
    RICHEST.name: Message("Richest: {name} · {score:chips}"),
    PROFIT.name: Message("Most profit: {name} · {score:chips}"),
    BIGGEST_WIN.name: Message("Biggest win: {name} · {score:chips}"),
    BLACKJACKS.name: Message("Most blackjacks: {name} · {score:,}"),
}
SEASON_BOARDS = (SKILL.name, *_BESTS)


def recap(week: Recap) -> Screen:
    counts = {"hands": week.hands, "players": week.players}
    played = Message("Hands: **{hands:,}** · Players: **{players:,}**", **counts)
    places = []
    for each in week.skill:
        rank = 1 + sum(other.score > each.score for other in week.skill)
        places.append(_place(rank, each.name, each.right, each.made))
    lines: list[Text] = [played, "", *_podium(places), ""]
    lines += [_best(PROFIT.name, each.name, each.score) for each in week.profit]
    lines += [_best(BIGGEST_WIN.name, each.name, each.score) for each in week.biggest_win]
    lines += [_best(BLACKJACKS.name, each.name, each.score) for each in week.blackjacks]
    title = Message("The week of {monday}", monday=days.date_of(week.monday).isoformat())
    return page(title, lines)


def season_end(season: int, boards: Mapping[str, Page]) -> Screen:
    skill = boards[SKILL.name]
    places = [
        _place(each.rank, each.name, *skill.moves[each.player])
        for each in skill.standings
        if each.rank in MEDALS and each.score > 0
    ]
    lines = _podium(places)
    bests = [
        _best(board, each.name, each.score)
        for board in _BESTS
        for each in boards[board].standings[:3]
        if each.rank == 1 and each.score > 0
    ]
    if bests:
        lines += ["", *bests]
    closing = Message(
        "Wallets are reset. `/leaderboard season:{season}` keeps the standings.",
        season=season,
    )
    title = Message("Season {season} is over", season=season)
    return page(title, [*lines, "", closing], colour=Colour.GOLD)


def _podium(places: Sequence[str]) -> list[Text]:
    """List the medals for skill."""
    if not places:
        nobody = Message(
            "No medals for skill: they take {fewest} moves without a hint.", fewest=FEWEST_DECISIONS
        )
        return [nobody]
    lines: list[Text] = [Message("Skill, by best moves made:"), *places[:MOST_NAMED]]
    if tied := len(places[MOST_NAMED:]):
        lines.append(Message("One more shares a place.", "Others share these places.", count=tied))
    return lines


def _place(rank: int, name: str, right: int, made: int) -> str:
    return f"{MEDALS[rank]} {words.name(name)} · {accuracy(right, made)}"


def _best(board: str, name: str, score: int) -> Message:
    return Message(_BESTS[board].template, name=words.name(name), score=score)


def zone(casino: Casino, now: float) -> Screen:
    ends = casino.day(now).ends
    lines = [
        Message("Days start at midnight **{zone}**.", zone=zones.label(casino.timezone)),
        Message("Next `/daily`: {ends:date}", ends=ends),
    ]
    if casino.is_long_day(now):
        lines.append(Message("Today is longer, so nobody gets `/daily` twice. Streaks are safe."))
    return page(Message("Time zone"), lines)


def plans(casino: Casino, items: Sequence[Item], missing: Sequence[Text]) -> Screen:
    due = {item.chore: days.start_of(item.day, casino.timezone) for item in items}
    recaps = Message("Announcements are off. `channel:` turns them on.")
    if Chore.RECAP in due:
        recaps = Message(
            "Recaps and season winners go to <#{channel}>. Next recap: {at:date}",
            channel=casino.announcements,
            at=due[Chore.RECAP],
        )
    seasons = Message("Only `/casino season` ends a season.")
    if Chore.END_SEASON in due:
        seasons = Message(
            "Seasons are monthly. Season {season} ends {at:date}, resetting every wallet.",
            season=casino.season,
            at=due[Chore.END_SEASON],
        )
    lines = [recaps, seasons]
    if missing:
        warning = Message(
            "⚠️ I cannot post there until I have **{permissions}**. "
            "Allow that under Edit Channel → Permissions.",
            permissions=words.listed(list(missing)),
        )
        lines.append(warning)
    return page(Message("Announcements"), lines, colour=Colour.WARNING if missing else Colour.FELT)
