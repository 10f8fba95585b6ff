"""Draws a solo hand, in play and settled."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.casino.players import Player
from bot.chat.screen import Colour, Screen, joined
from bot.chat.table import hands
from bot.chat.table.board import IN_PLAY, PLAYER, Row
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene
from bot.engine import SIDE_BETS, Box, Decision, Hand, Message, Move, Outcome, Round, Text
from bot.rounds.record import Note
from bot.text import words
from cogs.blackjack.views import moves, solo_bets

LARGE_EMOJIS = 30
"""Discord draws no more than this many at full size."""
SHORT_TIMER = 60
"""A player is shown their deadline only if a move has this many seconds or fewer."""
BIG_ODDS = 10
"""A side bet that pays this much to one is cheered."""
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


class _Held(NamedTuple):
    """A hand, and where it lies."""

    number: int
    box: Box
    place: int
    """Among its box's hands, from 0."""
    is_asked: bool

    @property
    def hand(self) -> Hand:
        return self.box.hands[self.place]

    @property
    def has_cards(self) -> bool:
        return self.hand.outcome is not Outcome.EVEN_MONEY  # rule 7: those cards leave the table


def draw(scene: Scene, news: Text = "") -> Screen:
    """Draw a hand. Its result also tells any `news` of a level or badge."""
    round = scene.table.round
    if not round and scene.table.refunded:
        return Screen(text=Message("Hand cancelled. Your bet was returned."))
    if not round:
        return Screen(text=Message("That hand is gone. `/blackjack` deals another."))
    player = scene.players[next(iter(round.boxes.values())).player]
    above: list[Text] = []
    if decisions := scene.decisions(round):
        [(box, decision)] = decisions.items()
        held = _held(round, round.turn or (box, 0))
        colour, below = Colour.TURN, _prompt(scene, decision)
        rows = moves.rows(scene, round, [decision])
    else:
        headline, colour = _headline(round)
        held, above = _held(round, None), [f"### {headline}", _dealer(round)]
        below = _after(scene, player, news)
        rows = solo_bets.rows(scene, player)
    large = _large(round, held)

    def lines(faces: Faces) -> list[Text]:
        return [*above, *_hands(round, held, large, faces), *below]

    board = scene.board(round, *[_row(round, each) for each in large])
    return Screen(scene.embed(player.name, colour, lines), rows, board)


def _held(round: Round, turn: tuple[int, int] | None) -> list[_Held]:
    return [
        _Held(number, box, place, (number, place) == turn)
        for number, box in round.boxes.items()
        for place in range(len(box.hands))
    ]


def _large(round: Round, held: list[_Held]) -> list[_Held]:
    """Pick the hands for the board: all of them if they fit, or else the one in play."""
    shown = [each for each in held if each.has_cards]
    cards = max(len(round.dealer), 2) + sum([len(each.hand.cards) for each in shown])
    badges = 2 * (len(shown) + 1)
    if len(held) == 1 or cards + badges <= LARGE_EMOJIS:
        return shown
    return [each for each in shown if each.is_asked]


def _row(round: Round, held: _Held) -> Row:
    cards, is_split = held.hand.cards, held.box.is_split
    if len(round.boxes) == 1 and not is_split:
        return Row(PLAYER, cards)
    number = held.number if len(round.boxes) > 1 else held.place + 1
    return Row(IN_PLAY if held.is_asked else number, cards, is_split)


def _hands(round: Round, held: list[_Held], large: list[_Held], faces: Faces) -> list[Text]:
    """Give each hand a line, with its cards if the board has no room for them."""
    lines: list[Text] = []
    for each in held:
        parts = [_caption(round, each)]
        if each.has_cards and each not in large:
            parts.insert(0, hands.spread(each.hand.cards, faces))
        if each.is_asked and len(held) > 1:
            parts.insert(0, "👉")
        lines.append(" ".join(parts))
        if each.place == len(each.box.hands) - 1:
            lines += _asides(each.box)
    return lines


def _dealer(round: Round) -> str:
    return f"**{Message('Dealer')}** · {hands.dealer_count(round.dealer)}"


def _caption(round: Round, held: _Held) -> str:
    box, hand, is_alone = held.box, held.hand, _is_one_wager(round)
    count: Text = hands.count(hand.cards, from_split=box.is_split)
    if hand.outcome is Outcome.BLACKJACK:
        count = Message("blackjack pays {odds}", odds=round.rules.blackjack_pays)
    elif is_alone and hand.outcome in _ENDINGS:
        count = f"{count}, {_ENDINGS[hand.outcome]}"
    ending = hands.verdict(hand) if hand.outcome and not is_alone else hands.stake(box, hand)
    return f"**{_title(round, held)}** · {count} · {ending}"


def _prompt(scene: Scene, decision: Decision) -> list[Text]:
    lines: list[Text] = []
    if decision.is_offer:
        lines += [Message("Dealer may have blackjack."), *_offers(decision)]
    if scene.casino.solo_seconds <= SHORT_TIMER:
        lines.append(Message("⏱️ Move by {time}", time=scene.ends))
    return lines


def _offers(decision: Decision) -> Iterator[Message]:
    offered, bet = decision.moves, decision.bet
    if Move.INSURE in offered:
        yield Message("**Insure** for {most:chips}: pays 2:1", most=decision.most_insurance)
    if Move.EVEN_MONEY in offered:
        yield Message("**Even money**: win {win:chips} now", win=bet)
    if Move.SURRENDER in offered:
        yield Message("**Surrender**: get {half:chips} back", half=bet // 2)


def _headline(round: Round) -> tuple[Text, Colour]:
    net = sum(box.net for box in round.boxes.values())
    if net < 0:
        return Message("You lose {loss:chips}", loss=-net), Colour.LOSS
    if not net:
        tie = Message("Push") if _is_one_wager(round) else Message("You break even")
        return tie, Colour.EVEN
    win, feat = Message("You win {win:chips}", win=net), _feat(round)
    return (f"🎉 {feat} {win}", Colour.GOLD) if feat else (win, Colour.WIN)


def _after(scene: Scene, player: Player, news: Text) -> list[Text]:
    """Word what follows a result's hands. A tip replaces the last line, so no button moves."""
    lines = _lapses(scene) + scene.reset_note
    if news:
        lines.append(news)
    if not scene.hides_balance:
        balance = words.chips(scene.casino, player.balance)
        lines.append(Message("Wallet: {balance}", balance=balance))
    sitting = scene.table.seat(player.id).sitting
    return [*lines, *(scene.tip or [_so_far(sitting.net, sitting.rounds)])]


def _so_far(net: int, rounds: int) -> Message:
    if not net:
        return Message("Even in {count:,} round", "Even in {count:,} rounds", count=rounds)
    return Message(
        "{net:signed} in {count:,} round", "{net:signed} in {count:,} rounds", net=net, count=rounds
    )


def _title(round: Round, held: _Held) -> Text:
    parts = [Message("Box {box}", box=held.number)] if len(round.boxes) > 1 else []
    if held.box.is_split:
        parts.append(Message("Hand {number}", number=held.place + 1))
    return joined(parts, ", ") or Message("You")


def _asides(box: Box) -> list[str]:
    return [f"🎉 {line}" if _big_prizes(box) else line for line in hands.asides(box)]


def _is_one_wager(round: Round) -> bool:
    """Whether the round has one wager only, whose verdict is then the headline."""
    box, *others = round.boxes.values()
    return not (others or box.is_split or box.side_bets or box.insurance)


def _big_prizes(box: Box) -> list[tuple[int, Message]]:
    """List what each big side bet won, and its cheer."""
    return [
        (bet.net, _CHEERS.get(bet.prize, prize.name))
        for bet in box.side_bets
        if (prize := SIDE_BETS[bet.name].prizes.get(bet.prize)) and prize.pays >= BIG_ODDS
    ]


def _feat(round: Round) -> Message | None:
    """Find the cheer for the blackjack or big side bet that won most."""
    feats = []
    for box in round.boxes.values():
        feats += _big_prizes(box)
        if box.hands[0].outcome is Outcome.BLACKJACK:
            feats.append((box.hands[0].net, _BLACKJACK))
    return max(feats, key=lambda feat: (feat[0], feat[1].template))[1] if feats else None


def _lapses(scene: Scene) -> list[Text]:
    """Say why the table made a move for the player, if it did."""
    notes = {note for _, note in scene.table.notes if note}
    if not notes:
        return []
    lapsed = {made.play.move for made in scene.table.moves if Note.TIMED_OUT in made.note}
    if Move.STAND in lapsed:
        return [Message("Time ran out, so you stood.")]
    if any(Note.CLOSED in note for note in notes):
        return [Message("An owner closed the table, so you stood.")]
    return [Message("Time ran out, so you declined.")] if lapsed else []
