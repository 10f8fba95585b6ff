"""Habits: their stored codes, such as `hit:hard:16:10:surrender`, and their names."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.engine import Message, Move


class Lapse(StrEnum):
    """The habits that are the same whatever the cards."""

    TIMEOUT = "timeout"
    INSURANCE = "insurance"
    EVEN_MONEY = "even-money"


class Misplay(NamedTuple):
    """A move where another was better. An ace is written 1."""

    move: Move
    kind: str
    """`hard`, `soft` or `pair`."""
    points: int
    """The hand's total, or the value of each card of a pair."""
    up: int
    better: Move

    @property
    def code(self) -> str:
        return ":".join(map(str, self))

    @classmethod
    def of(cls, code: str) -> "Misplay":
        move, kind, points, up, better = code.split(":")
        return cls(Move(move), kind, int(points), int(up), Move(better))


# Format 1 kept English. This is how it was stored, so it must not follow changes of wording.
_OLD_LAPSES = {
    "Running out of time": Lapse.TIMEOUT,
    "Taking insurance": Lapse.INSURANCE,
    "Taking even money": Lapse.EVEN_MONEY,
}
_OLD_MOVES = {
    "Hitting": Move.HIT,
    "Standing on": Move.STAND,
    "Doubling": Move.DOUBLE,
    "Splitting": Move.SPLIT,
    "Surrendering": Move.SURRENDER,
    "Playing on with": Move.DECLINE,
}
_OLD_MISPLAY = re.compile(r"(.+) (hard|soft|a pair of) (\d+|ace)s? against (\d+|ace): (.+) instead")


def code_of(stored: str) -> str:
    """Give the code of a habit that was stored in any format.

    >>> code_of("Hitting a pair of aces against 10: split instead")
    'hit:pair:1:10:split'
    """
    old = _OLD_MISPLAY.fullmatch(stored)
    if not old:
        return _OLD_LAPSES.get(stored, stored)
    doing, kind, points, up, better = old.groups()
    return Misplay(
        _OLD_MOVES[doing],
        "pair" if kind == "a pair of" else kind,
        1 if points == "ace" else int(points),
        1 if up == "ace" else int(up),
        Move.DECLINE if better == "play on" else Move(better),
    ).code


_LAPSES: dict[str, Message] = {
    Lapse.TIMEOUT: Message("Running out of time"),
    Lapse.INSURANCE: Message("Taking insurance"),
    Lapse.EVEN_MONEY: Message("Taking even money"),
}
_ADVICE = {
    Move.HIT: Message("hit instead"),
    Move.STAND: Message("stand instead"),
    Move.DOUBLE: Message("double instead"),
    Move.SPLIT: Message("split instead"),
    Move.SURRENDER: Message("surrender instead"),
    Move.DECLINE: Message("play on instead"),
    Move.INSURE: Message("insure instead"),
    Move.EVEN_MONEY: Message("even-money instead"),
}
_ACE = 1


def habit_name(code: str) -> str:
    """Put a habit into words.

    >>> habit_name("stand:soft:17:1:hit")
    'Standing on soft 17 against ace: hit instead'
    """
    if code in _LAPSES:
        return str(_LAPSES[code])
    misplay = Misplay.of(code)
    hand = {
        "hard": Message("hard {points}", points=misplay.points),
        "soft": Message("soft {points}", points=misplay.points),
        "pair": pair_of(misplay.points),
    }[misplay.kind]
    spot = {"hand": hand, "up": Message("ace") if misplay.up == _ACE else misplay.up}
    doing = {
        Move.HIT: Message("Hitting {hand} against {up}", **spot),
        Move.STAND: Message("Standing on {hand} against {up}", **spot),
        Move.DOUBLE: Message("Doubling {hand} against {up}", **spot),
        Move.SPLIT: Message("Splitting {hand} against {up}", **spot),
        Move.SURRENDER: Message("Surrendering {hand} against {up}", **spot),
        Move.DECLINE: Message("Playing on with {hand} against {up}", **spot),
    }[misplay.move]
    return f"{doing}: {_ADVICE[misplay.better]}"


def pair_of(points: int) -> Message:
    if points == _ACE:
        return Message("a pair of aces")
    return Message("a pair of {points}s", points=points)
