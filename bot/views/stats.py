"""A player's record: this season's play, and what outlasts it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino import Casino
from bot.engine import Message
from bot.engine.message import READER
from bot.store.grades import Accuracy, Habit
from bot.store.players import Player
from bot.store.progress import Progress
from bot.store.results import Wins
from bot.store.tallies import Tally
from bot.views import progress, words
from bot.views.habits import habit_line
from bot.views.screen import Screen, button, page


class Season(NamedTuple):
    tally: Tally
    tournaments: Wins
    duels: Wins
    chart: bytes | None


class Career(NamedTuple):
    progress: Progress
    accuracy: Accuracy
    habits: Sequence[Habit]
    title: str


def stats(casino: Casino, player: Player, season: Season, career: Career) -> Screen:
    name, chips = words.titled(player.name, career.title), words.chips(casino, player.worth)
    lines = [
        Message("{name} has {chips}.", name=name, chips=chips),
        *progress.summary(career.progress),
        *_coaching(career, casino.season),
        *_play(season.tally),
        *_contests(season.tournaments, season.duels),
    ]
    numbered = Message("Record · season {season}", season=casino.season)
    return page(
        numbered if casino.season > 1 else Message("Record"),
        lines,
        [button(Message("My badges"), progress.ROUTE)],
        picture=("bankroll.png", season.chart) if season.chart else None,
    )


def chart_words() -> tuple[str, str]:
    """The bankroll picture's title, and the reader's marks for groups and decimals."""
    return str(Message("Bankroll")), READER.get().language.number(",.")


def _coaching(career: Career, seasons: int) -> list[str]:
    correct, decisions = career.accuracy
    if not decisions:
        return []
    share = correct / decisions
    heading = (
        Message("Accuracy {share:.1%}, all seasons", share=share)
        if seasons > 1
        else Message("Accuracy {share:.1%}", share=share)
    )
    lines: list[str] = [
        f"### {heading}",
        Message(
            "The best move in {correct:,} of {count:,} decision.",
            "The best move in {correct:,} of {count:,} decisions.",
            correct=correct,
            count=decisions,
        ),
    ]
    if career.habits:
        lines += [Message("Costliest habits:"), *map(habit_line, career.habits)]
    return lines


def _play(tally: Tally) -> list[str]:
    if not tally.rounds:
        return ["", Message("No rounds yet this season. `/blackjack` deals one.")]
    edge, mistakes = -round(tally.edge_cost), -round(tally.mistake_cost)
    return [
        "### " + Message("Profit {amount:signed}", amount=tally.profit),
        Message("House edge {amount:signed}", amount=edge),
        Message("Mistakes {amount:signed}", amount=mistakes),
        Message("Luck {amount:signed}", amount=tally.profit - edge - mistakes),
        "",
        Message(
            "{count:,} hand: {won:,} won ({share:.0%}), {pushed:,} pushed, {lost:,} lost",
            "{count:,} hands: {won:,} won ({share:.0%}), {pushed:,} pushed, {lost:,} lost",
            count=tally.hands,
            won=tally.wins,
            share=tally.wins / tally.hands,
            pushed=tally.pushes,
            lost=tally.hands - tally.wins - tally.pushes,
        ),
        Message(
            "{count:,} blackjack · longest streak {streak}",
            "{count:,} blackjacks · longest streak {streak}",
            count=tally.blackjacks,
            streak=tally.longest_streak,
        ),
        Message(
            "Biggest win {win:chips} · staked in all {staked:chips}",
            win=tally.biggest_win,
            staked=tally.wagered,
        ),
    ]


def _contests(tournaments: Wins, duels: Wins) -> list[str]:
    lines = {
        Message("Tournaments: {won:,} won of {played:,}", **tournaments._asdict()): tournaments,
        Message("Duels: {won:,} won of {played:,}", **duels._asdict()): duels,
    }
    return [line for line, wins in lines.items() if wins.played]
