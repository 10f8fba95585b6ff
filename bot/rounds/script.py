"""Scripted rounds: a stacked shoe and each box's moves in, the result out (docs/rules.md)."""

from collections import deque
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from bot.casino.books import rules_of
from bot.engine import CHIP, Bet, Box, Card, CrowdRound, Move, Phase, Refusal, Round, read_cards

T = TypeVar("T")

MODES = {"seats": Round, "crowd": CrowdRound}


def play_script(script: dict[str, Any]) -> dict[str, Any]:
    """Play one scripted round, and give its result."""
    rules = rules_of(field(script, "rules", str, "classic"), field(script, "options", dict, {}))
    amounts = field(script, "bets", list)
    bets = {box: Bet(box, _hundredths(bet)) for box, bet in enumerate(amounts, 1)}
    cards = read_cards(field(script, "cards", str))
    try:
        round = _kind_of_round(script)(rules, bets, cards, side_bets=_side_bets(script, len(bets)))
        _play_out(round, field(script, "moves", list))
    except IndexError:
        raise Refusal(f"The round needs more than the {len(cards)} cards given.") from None
    return result_of(round.boxes, round.dealer)


def result_of(boxes: dict[int, Box], dealer: tuple[Card, ...]) -> dict[str, Any]:
    return {
        "net": [in_chips(box.net) for box in boxes.values()],
        "hands": [[" ".join(hand.cards) for hand in box.hands] for box in boxes.values()],
        "dealer": " ".join(dealer),
    }


def in_chips(amount: int) -> float:
    """Give an amount as a JSON number. Below 10^13 chips, its shortest form is exact."""
    return amount / CHIP if amount % CHIP else amount // CHIP


def _kind_of_round(script: dict[str, Any]) -> type[Round]:
    mode = field(script, "mode", str, "seats").strip().lower()
    if mode not in MODES:
        raise Refusal("There is no mode called {mode!r}. Pick seats or crowd.", mode=mode)
    return MODES[mode]


def _side_bets(script: dict[str, Any], boxes: int) -> dict[int, dict[str, int]]:
    listed = field(script, "side_bets", list, [{}] * boxes)
    if len(listed) != boxes or not all(isinstance(stakes, dict) for stakes in listed):
        raise Refusal(f'"side_bets" needs one object for each of the {boxes} bet(s).')
    return {
        box: {name.strip().lower(): _hundredths(stake) for name, stake in stakes.items()}
        for box, stakes in enumerate(listed, 1)
    }


def _play_out(round: Round, moves: list[str]) -> None:
    """Make each box's moves, which must be exactly the ones it needs."""
    bets = round.boxes
    if len(moves) != len(bets) or not all(isinstance(line, str) for line in moves):
        raise Refusal(f'"moves" needs one string for each of the {len(bets)} bet(s).')
    left = {box: deque(line.lower().split()) for box, line in zip(bets, moves, strict=True)}
    while round.phase is not Phase.SETTLED:
        for box in sorted(round.waiting.values()):
            if not left[box]:
                legal = ", ".join(round.decision(box).moves)
                raise Refusal("Box {box} needs another move: {legal}.", box=box, legal=legal)
            round.play(box, *_read_move(left[box].popleft()))
    for box, words in left.items():
        if words:
            raise Refusal(f"The round ended before box {box} could {words[0]}.")


def field(script: dict[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = script.get(name, default)
    if not isinstance(value, kind):
        wanted = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}
        raise Refusal(f'"{name}" must be given, as {wanted[kind]}.')
    return value


def _hundredths(chips: object) -> int:
    try:
        amount = Decimal(str(chips))
        if amount.adjusted() < 15 and amount == round(amount, 2):
            return int(amount * CHIP)
    except InvalidOperation:
        pass
    raise Refusal(f"{chips!r} is not an amount of chips.")


def _read_move(word: str) -> tuple[Move, int | None]:
    name, colon, amount = word.partition(":")
    if name not in list(Move) or (colon and name != Move.INSURE):
        raise Refusal(f"{word!r} is not a move. There are: {', '.join(Move)} and insure:AMOUNT.")
    return Move(name), _hundredths(amount) if colon else None
