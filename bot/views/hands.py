"""Cards, totals and outcomes in words."""

from collections.abc import Iterable, Mapping

from bot.engine import SIDE_BETS, Box, Card, Hand, Message, Outcome, Wager, total
from bot.engine.hands import is_blackjack
from bot.views.words import signed

Faces = Mapping[str, str]
"""The emoji for each card and for `BACK`, as far as they have been uploaded."""

BACK = "back"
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
        return Message("one card")
    if is_blackjack(cards) and not from_split:
        return Message("blackjack")
    if points > 21:
        return str(points)
    if soft:
        return Message("soft {points}", points=points)
    return Message("hard {points}", points=points)


def dealer_count(cards: tuple[Card, ...]) -> str:
    if len(cards) == 1:
        return Message("shows {rank}", rank=rank(cards[0]))
    return f"{count(cards)}, {Message('bust')}" if total(cards).points > 21 else count(cards)


def verdict(hand: Hand) -> str:
    """How a hand ended, and for how much."""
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
    """One hand on one line."""
    cards, is_decided = spread(hand.cards, faces), hand.outcome and with_verdict
    if box.has_blackjack and hand.net > 0 and with_verdict:
        return f"{cards} {verdict(hand)}"
    parts = [f"{cards} {count(hand.cards, from_split=box.is_split)}"]
    if hand.stake != box.bet:
        parts.append(Message("doubled") if is_decided else stake(box, hand))
    if is_decided:
        parts.append(verdict(hand))
        if hand.outcome is Outcome.PUSH:
            parts[-1] += f", {Message('stake returned')}"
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
        parts.append(insurance(box))
    return [" · ".join(parts)] if parts else []
