"""A player's habits in words."""

from bot.engine import Message, Move
from bot.store.grades import Habit
from bot.store.habits import Lapse, Misplay
from bot.views import words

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


def habit_line(habit: Habit) -> str:
    toll = Message("{times}×, cost {cost}", times=habit.times, cost=words.cost(habit.cost))
    return f"- {habit_name(habit.code)} ({toll})"


def habit_name(code: str) -> str:
    """
    >>> habit_name("stand:soft:17:1:hit")
    'Standing on soft 17 against ace: hit instead'
    """
    if code in _LAPSES:
        return _LAPSES[code]
    misplay = Misplay.of(code)
    return f"{_misplayed(misplay)}: {_ADVICE[misplay.better]}"


def _misplayed(misplay: Misplay) -> Message:
    spot = {"hand": _hand(misplay), "up": Message("ace") if misplay.up == _ACE else misplay.up}
    return {
        Move.HIT: Message("Hitting {hand} against {up}", **spot),
        Move.STAND: Message("Standing on {hand} against {up}", **spot),
        Move.DOUBLE: Message("Doubling {hand} against {up}", **spot),
        Move.SPLIT: Message("Splitting {hand} against {up}", **spot),
        Move.SURRENDER: Message("Surrendering {hand} against {up}", **spot),
        Move.DECLINE: Message("Playing on with {hand} against {up}", **spot),
    }[misplay.move]


def _hand(misplay: Misplay) -> Message:
    if misplay.kind == "hard":
        return Message("hard {points}", points=misplay.points)
    if misplay.kind == "soft":
        return Message("soft {points}", points=misplay.points)
    if misplay.points == _ACE:
        return Message("a pair of aces")
    return Message("a pair of {points}s", points=misplay.points)
