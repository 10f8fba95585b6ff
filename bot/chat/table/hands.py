"""Cards, totals and outcomes as they are shown."""

from collections.abc import Iterable, Mapping

from bot.engine import SIDE_BETS, Box, Card, Hand, Message, Outcome, Wager, total
from bot.engine.hands import is_blackjack
from bot.pictures.jobs import BACK, TURNING
from bot.text.words import signed

Faces = Mapping[str, str]
"""The emoji for each card and for `BACK`, as far as they have been uploaded."""

_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_VERDICTS = {
    Outcome.BLACKJACK: Message("Blackjack"),
    Outcome.EVEN_MONEY: Message("Even money"),
    Outcome.WIN: Message("Win"),
    Outcome.PUSH: Message("Push"),
    Outcome.LOSE: Message("Lose"),
    Outcome.BUST: Message("Bust"),
    Outcome.SURRENDER: Message("Surrendered"),
}


def spread(cards: Iterable[Card], faces: Faces) -> str:
    """Show cards in the order dealt. The code marks stop Discord from restyling the suits.

    >>> spread(["Ks", "Th", BACK], {})
    '`K♠` `10♥` `??`'
    """
    cards = list(cards)
    if all(card in faces for card in cards):
        return "".join([faces[card] for card in cards])
    return " ".join([f"`{_in_text(card)}`" for card in cards])


def _in_text(card: Card) -> str:
    return "??" if card in (BACK, TURNING) else rank(card) + _SUITS[card[1]]


def rank(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def count(cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    """Say what some cards count.

    >>> count(("Ah", "6c")), count(("Ah", "Kc")), count(("Ah", "Kc"), from_split=True)
    ('soft 17', 'blackjack', '21')
    """
    points, soft = total(cards)
    if len(cards) == 1:
        return str(Message("one card"))
    if is_blackjack(cards) and not from_split:
        return str(Message("blackjack"))
    return str(Message("soft {points}", points=points) if soft and points < 21 else points)


def dealer_count(cards: tuple[Card, ...]) -> str:
    points = total(cards).points
    if len(cards) == 1:
        return str(points)
    return f"{points}, {Message('bust')}" if points > 21 else count(cards)


def verdict(hand: Hand) -> str:
    """Say how a hand ended, and for how much."""
    assert hand.outcome
    amount = "" if hand.outcome is Outcome.PUSH else f" {signed(hand.net)}"
    return f"**{_VERDICTS[hand.outcome]}{amount}**"


def insurance(box: Box) -> Message:
    if not box.insurance_net:
        return Message("Insured for {stake:chips}", stake=box.insurance)
    if box.insurance_net > 0:
        return Message("Insurance won {net:signed}", net=box.insurance_net)
    return Message("Insurance lost {net:signed}", net=box.insurance_net)


def stake(box: Box, hand: Hand) -> Message:
    if hand.stake == box.bet:
        return Message("bet {stake:chips}", stake=hand.stake)
    return Message("doubled to {stake:chips}", stake=hand.stake)


def line(box: Box, hand: Hand, faces: Faces, *, with_verdict: bool = True) -> str:
    """Show one hand on one line."""
    cards, is_decided = spread(hand.cards, faces), hand.outcome and with_verdict
    if box.has_blackjack and hand.net > 0 and with_verdict:
        return f"{cards} {verdict(hand)}"
    parts = [f"{cards} {count(hand.cards, from_split=box.is_split)}"]
    if hand.stake != box.bet:
        parts.append(str(Message("doubled") if is_decided else stake(box, hand)))
    if is_decided:
        parts.append(verdict(hand))
    return " · ".join(parts)


def side_bet(wager: Wager) -> str:
    """Show a side bet's result, which the deal has decided."""
    bet = SIDE_BETS[wager.name]
    if wager.prize:
        return f"{bet.label}: **{bet.prizes[wager.prize].name} {signed(wager.net)}**"
    return f"{bet.label} {signed(wager.net)}"


def asides(box: Box) -> list[str]:
    """Give one line for whatever is staked beside a box's hands, if anything is."""
    parts = [side_bet(wager) for wager in box.side_bets]
    if box.insurance:
        parts.append(str(insurance(box)))
    return [" · ".join(parts)] if parts else []
