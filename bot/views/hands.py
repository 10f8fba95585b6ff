"""Cards, totals and outcomes in words."""

from collections.abc import Iterable, Mapping

from bot.engine import SIDE_BETS, Box, Card, Hand, Outcome, Wager, figure, signed, total
from bot.engine.hands import is_blackjack

Faces = Mapping[str, str]
"""The emoji for each card and for `BACK`, as far as they have been uploaded."""

BACK = "back"
_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


def spread(cards: Iterable[Card], faces: Faces) -> str:
    """Cards in the order dealt. The code marks stop Discord from restyling the suits.

    >>> spread(["Ks", "Th", BACK], {})
    '`K♠` `10♥` `??`'
    """
    cards = list(cards)
    if all(card in faces for card in cards):
        return "".join([faces[card] for card in cards])
    return " ".join(["`??`" if c == BACK else f"`{rank(c)}{_SUITS[c[1]]}`" for c in cards])


def rank(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def count(cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    """
    >>> count(("Ah", "6c")), count(("Ah", "Kc")), count(("Ah", "Kc"), from_split=True)
    ('soft 17', 'blackjack', 'soft 21')
    """
    points, soft = total(cards)
    if len(cards) == 1:
        return "one card"
    if is_blackjack(cards) and not from_split:
        return "blackjack"
    return str(points) if points > 21 else f"{'soft' if soft else 'hard'} {points}"


def dealer_count(cards: tuple[Card, ...]) -> str:
    if len(cards) == 1:
        return f"shows {rank(cards[0])}"
    return f"{count(cards)}, bust" if total(cards).points > 21 else count(cards)


def verdict(hand: Hand) -> str:
    """How a hand ended, and for how much."""
    assert hand.outcome
    word = {Outcome.EVEN_MONEY: "Even money", Outcome.SURRENDER: "Surrendered"}.get(hand.outcome)
    amount = "" if hand.outcome is Outcome.PUSH else f" {signed(hand.net)}"
    return f"**{word or hand.outcome.capitalize()}{amount}**"


def reason(hand: Hand, dealer: tuple[Card, ...], pays: str) -> str:
    """Why a hand ended as it did."""
    ours, theirs = hand.total.points, total(dealer).points
    match hand.outcome:
        case Outcome.BLACKJACK:
            return f"pays {pays}"
        case Outcome.EVEN_MONEY:
            return "blackjack paid 1:1"
        case Outcome.SURRENDER:
            return "half the bet returned"
        case Outcome.BUST:
            return "over 21"
        case Outcome.PUSH:
            return f"both have {'blackjack' if is_blackjack(dealer) else ours}, stake returned"
        case Outcome.WIN:
            return "the dealer busts" if theirs > 21 else f"{ours} beats {theirs}"
    return "the dealer has blackjack" if is_blackjack(dealer) else f"{theirs} beats {ours}"


def insurance(box: Box) -> str:
    if not box.insurance_net:
        return f"insured for {figure(box.insurance)}"
    return f"insurance {'won' if box.insurance_net > 0 else 'lost'} {signed(box.insurance_net)}"


def line(box: Box, hand: Hand, faces: Faces, *, with_verdict: bool = True) -> str:
    """One hand on one line."""
    parts = [f"{spread(hand.cards, faces)} {count(hand.cards, from_split=box.is_split)}"]
    if box.has_blackjack and hand.net > 0 and with_verdict:
        return f"{spread(hand.cards, faces)} {verdict(hand)}"
    if hand.stake != box.bet:
        parts.append(
            "doubled" if hand.outcome and with_verdict else f"doubled to {figure(hand.stake)}"
        )
    if hand.outcome and with_verdict:
        parts.append(verdict(hand) + (", stake returned" if hand.outcome is Outcome.PUSH else ""))
    return " · ".join(parts)


def side_bet(wager: Wager) -> str:
    """The deal decides it, so it shows from the first."""
    bet = SIDE_BETS[wager.name]
    if wager.prize:
        return f"{bet.label}: **{bet.prizes[wager.prize].name} {signed(wager.net)}**"
    return f"{bet.label} {signed(wager.net)}"


def asides(box: Box) -> list[str]:
    """One line for whatever is staked beside a box's hands, if anything is."""
    parts = [side_bet(wager) for wager in box.side_bets]
    if box.insurance:
        parts.append(insurance(box).capitalize())
    return [" · ".join(parts)] if parts else []
