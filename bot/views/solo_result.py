"""A settled solo round in words: what it came to, the cards, and how the sitting is going."""

from bot.engine import SIDE_BETS, Box, Hand, Message, Move, Outcome, Round
from bot.rounds.record import Note
from bot.store.players import Player
from bot.views import hands, words
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import Colour

BIG_ODDS = 10
"""A side bet that pays this much to one is cheered."""
_GOLD = Colour.GOLD
_ENDINGS = {
    Outcome.SURRENDER: Message("surrendered"),
    Outcome.EVEN_MONEY: Message("even money"),
    Outcome.BUST: Message("bust"),
}
_BLACKJACK = Message("Blackjack!")
_CHEERS = {
    "perfect": Message("Perfect pair!"),
    "coloured": Message("Coloured pair!"),
    "suited-trips": Message("Suited three of a kind!"),
    "straight-flush": Message("Straight flush!"),
    "trips": Message("Three of a kind!"),
    "straight": Message("Straight!"),
}


def colour(round: Round) -> Colour:
    net = _net(round)
    if net > 0:
        return _GOLD if _feat(round) else Colour.WIN
    return Colour.LOSS if net else Colour.EVEN


def lines(scene: Scene, round: Round, player: Player, faces: Faces) -> list[str]:
    cards, count = scene.dealer(round, faces)
    lines = [f"### {_headline(round)}", f"{cards} **{Message('Dealer')}** · {count}"]
    for number, box in round.boxes.items():
        for index, hand in enumerate(box.hands):
            lines.append(_hand(round, number, index, hand, faces))
        lines += asides(box)
    lines += _lapses(scene, round)
    balance: str = Message("Balance: {balance}", balance=words.chips(scene.casino, player.balance))
    sitting = scene.table.seat(player.id).sitting
    if sitting.rounds > 1:
        balance += f" · {_so_far(sitting.net, sitting.rounds)}"
    return [*lines, balance, *scene.tip]


def _so_far(net: int, rounds: int) -> Message:
    if not net:
        return Message("even in {count:,} round", "even in {count:,} rounds", count=rounds)
    return Message(
        "{net:signed} in {count:,} round", "{net:signed} in {count:,} rounds", net=net, count=rounds
    )


def title(round: Round, number: int, index: int) -> str:
    parts = [Message("Box {box}", box=number)] if len(round.boxes) > 1 else []
    if round.boxes[number].is_split:
        parts.append(Message("Hand {number}", number=index + 1))
    return f"**{', '.join(parts) or Message('You')}**"


def asides(box: Box) -> list[str]:
    return [f"🎉 {line}" if _big_prizes(box) else line for line in hands.asides(box)]


def _net(round: Round) -> int:
    return sum(box.net for box in round.boxes.values())


def _is_one_wager(round: Round) -> bool:
    """If so, the headline is the hand's verdict."""
    box, *others = round.boxes.values()
    return not (others or box.is_split or box.side_bets or box.insurance)


def _big_prizes(box: Box) -> list[tuple[int, Message]]:
    """What each won, and its cheer."""
    return [
        (bet.net, _CHEERS.get(bet.prize, prize.name))
        for bet in box.side_bets
        if (prize := SIDE_BETS[bet.name].prizes.get(bet.prize)) and prize.pays >= BIG_ODDS
    ]


def _feat(round: Round) -> Message | None:
    """The blackjack or big side bet that won most."""
    feats = []
    for box in round.boxes.values():
        feats += _big_prizes(box)
        if box.hands[0].outcome is Outcome.BLACKJACK:
            feats.append((box.hands[0].net, _BLACKJACK))
    return max(feats)[1] if feats else None


def _headline(round: Round) -> str:
    net = _net(round)
    if net < 0:
        return Message("You lose {loss:chips}", loss=-net)
    if not net:
        return (
            Message("Push: stake returned") if _is_one_wager(round) else Message("You break even")
        )
    win, feat = Message("You win {win:chips}", win=net), _feat(round)
    return f"🎉 {feat} {win}" if feat else win


def _hand(round: Round, number: int, index: int, hand: Hand, faces: Faces) -> str:
    box, is_alone = round.boxes[number], _is_one_wager(round)
    count = hands.count(hand.cards, from_split=box.is_split)
    if hand.outcome is Outcome.BLACKJACK:
        count = Message("pays {odds}", odds=round.rules.blackjack_pays)
    elif is_alone and hand.outcome in _ENDINGS:
        count += f", {_ENDINGS[hand.outcome]}"
    ending = hands.stake(box, hand) if is_alone else hands.verdict(hand)
    parts = [title(round, number, index), count, ending]
    if hand.outcome is Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
        return " · ".join(parts)
    return f"{hands.spread(hand.cards, faces)} {' · '.join(parts)}"


def _lapses(scene: Scene, round: Round) -> list[str]:
    lapsed = {move for box in round.boxes for move in scene.timed_out(box)}
    if Move.STAND in lapsed:
        return [Message("Time ran out, so your hand stood.")]
    if any(Note.CLOSED in made.note for made in scene.table.moves):
        return [Message("An owner closed the table, so your hand stood.")]
    return [Message("The offer lapsed, so it was declined.")] if lapsed else []
