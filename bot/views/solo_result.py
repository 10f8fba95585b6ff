"""A settled solo round in words: what it came to, the cards, and how the sitting is going."""

from bot.engine import SIDE_BETS, Box, Hand, Move, Outcome, Round, figure, signed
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
    Outcome.SURRENDER: "surrendered",
    Outcome.EVEN_MONEY: "even money",
    Outcome.BUST: "bust",
}


def colour(round: Round) -> Colour:
    net = _net(round)
    if net > 0:
        return _GOLD if _feat(round) else Colour.WIN
    return Colour.LOSS if net else Colour.EVEN


def lines(scene: Scene, round: Round, player: Player, faces: Faces) -> list[str]:
    cards, count = scene.dealer(round, faces)
    lines = [f"### {_headline(round)}", f"{cards} **Dealer** · {count}"]
    for number, box in round.boxes.items():
        for index, hand in enumerate(box.hands):
            lines.append(_hand(round, number, index, hand, faces))
        lines += asides(box)
    lines += _lapses(scene, round)
    balance = f"Balance: {words.chips(scene.casino, player.balance)}"
    sitting = scene.table.seat(player.id).sitting
    if sitting.rounds > 1:
        so_far = signed(sitting.net) if sitting.net else "even"
        balance += f" · {so_far} in {sitting.rounds:,} rounds"
    return [*lines, balance, *scene.tip]


def title(round: Round, number: int, index: int) -> str:
    parts = [f"Box {number}"] if len(round.boxes) > 1 else []
    if round.boxes[number].is_split:
        parts.append(f"Hand {index + 1}")
    return f"**{', '.join(parts) or 'You'}**"


def _stake(box: Box, hand: Hand) -> str:
    return f"{'bet' if hand.stake == box.bet else 'doubled to'} {figure(hand.stake)}"


def asides(box: Box) -> list[str]:
    return [f"🎉 {line}" if _big_prizes(box) else line for line in hands.asides(box)]


def _net(round: Round) -> int:
    return sum(box.net for box in round.boxes.values())


def _is_one_wager(round: Round) -> bool:
    """If so, the headline is the hand's verdict."""
    box, *others = round.boxes.values()
    return not (others or box.is_split or box.side_bets or box.insurance)


def _big_prizes(box: Box) -> list[tuple[int, str]]:
    """What each won, and its name."""
    won = [(bet.net, SIDE_BETS[bet.name].prizes[bet.prize]) for bet in box.side_bets if bet.prize]
    return [(net, prize.name) for net, prize in won if prize.pays >= BIG_ODDS]


def _feat(round: Round) -> str | None:
    """The blackjack or big side bet that won most."""
    feats = []
    for box in round.boxes.values():
        feats += _big_prizes(box)
        if box.hands[0].outcome is Outcome.BLACKJACK:
            feats.append((box.hands[0].net, "blackjack"))
    return max(feats)[1] if feats else None


def _headline(round: Round) -> str:
    net = _net(round)
    if net < 0:
        return f"You lose {figure(-net)}"
    if not net:
        return "Push: stake returned" if _is_one_wager(round) else "You break even"
    if feat := _feat(round):
        return f"🎉 {feat.capitalize()}! You win {figure(net)}"
    return f"You win {figure(net)}"


def _hand(round: Round, number: int, index: int, hand: Hand, faces: Faces) -> str:
    box, is_alone = round.boxes[number], _is_one_wager(round)
    count = hands.count(hand.cards, from_split=box.is_split)
    if hand.outcome is Outcome.BLACKJACK:
        count = f"pays {round.rules.blackjack_pays}"
    elif is_alone and hand.outcome in _ENDINGS:
        count += f", {_ENDINGS[hand.outcome]}"
    ending = _stake(box, hand) if is_alone else hands.verdict(hand)
    parts = [title(round, number, index), count, ending]
    if hand.outcome is Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
        return " · ".join(parts)
    return f"{hands.spread(hand.cards, faces)} {' · '.join(parts)}"


def _lapses(scene: Scene, round: Round) -> list[str]:
    lapsed = {move for box in round.boxes for move in scene.timed_out(box)}
    if Move.STAND in lapsed:
        return ["Time ran out, so your hand stood."]
    if any(Note.CLOSED in made.note for made in scene.table.moves):
        return ["An owner closed the table, so your hand stood."]
    return ["The offer lapsed, so it was declined."] if lapsed else []
