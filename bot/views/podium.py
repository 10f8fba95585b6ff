"""The messages that a contest posts beside its table: its start, and its end."""

from collections.abc import Sequence
from itertools import groupby

from bot.casino import Casino
from bot.engine import Message
from bot.store.results import Entrant, Summary
from bot.views import words
from bot.views.screen import Colour, Screen, page
from bot.views.words import figure

LISTED = 10
NAMES_A_STEP = 3


def begun(users: Sequence[int], others: int) -> Message:
    players = " ".join(f"<@{user}>" for user in users)
    if not others:
        return Message("{players} the tournament has begun. Place your bets!", players=players)
    return Message(
        "{players} and one more player: the tournament has begun. Place your bets!",
        "{players} and {count:,} more players: the tournament has begun. Place your bets!",
        players=players,
        count=others,
    )


def title(contest: Summary) -> Message:
    return Message("The duel is over") if contest.is_duel else Message("The tournament is over")


def ending(
    casino: Casino, contest: Summary, ranked: Sequence[Entrant], picture: bytes | None
) -> Screen:
    """The text says all that the picture does."""
    names = words.told_apart({each.player: each.name for each in ranked})
    ranked = [each._replace(name=names[each.player]) for each in ranked]
    lines = [f"### {_headline(ranked)}"]
    lines += [_line(casino, entrant) for entrant in ranked[:LISTED]]
    if more := len(ranked[LISTED:]):
        lines.append(Message("and one more player", "and {count:,} more players", count=more))
    if contest.role and ranked[0].won:
        lines.append(Message("First place earns {role}.", role=f"<@&{contest.role}>"))
    attached = ("podium.png", picture) if picture else None
    return page(title(contest), lines, colour=Colour.GOLD, picture=attached)


def picture_words(
    contest: Summary, ranked: Sequence[Entrant]
) -> tuple[str, list[tuple[int, list[str], str]], str]:
    """The podium's title, its steps, and what stands in for a name that cannot be drawn."""
    steps = []
    for place, group in groupby((each for each in ranked if each.place <= 3), lambda e: e.place):
        tied = list(group)
        names = [each.name or str(Message("Unnamed player")) for each in tied]
        if len(names) > NAMES_A_STEP:
            names[NAMES_A_STEP - 1 :] = [f"+{len(names) - NAMES_A_STEP + 1}"]
        steps.append((place, names, figure(tied[0].stack)))
    return str(title(contest)), steps, str(Message("Named above"))


def _headline(ranked: Sequence[Entrant]) -> Message:
    winners = [entrant for entrant in ranked if entrant.won]
    if not winners:
        return Message("It is a tie, so nobody has won")
    if len(winners) > 1:
        return Message("{players:,} players share the win", players=len(winners))
    return Message("{name} wins!", name=words.name(winners[0].name))


def _line(casino: Casino, entrant: Entrant) -> str:
    parts = [f"`{entrant.place}` {words.name(entrant.name)} {figure(entrant.stack)}"]
    if entrant.prize:
        parts.append(Message("wins {prize}", prize=words.chips(casino, entrant.prize)))
    return " · ".join(parts)
