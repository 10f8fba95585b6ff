"""A solo hand."""

from collections.abc import Iterator
from functools import partial

from bot.engine import Decision, Message, Move, Outcome, Round
from bot.views import hands, moves, solo_bets, solo_result
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import Colour, Screen, Style, button


def draw(scene: Scene) -> Screen:
    round = scene.table.round
    if not round and scene.table.refunded:
        return Screen(text=Message("That hand could not go on, so its stakes were returned."))
    if not round:
        return Screen(text=Message("That hand is gone. Start another with `/blackjack`."))
    player = scene.players[next(iter(round.boxes.values())).player]
    decisions = scene.decisions(round)
    rows = moves.rows(scene, round, decisions.values())
    if decisions:
        [(box, decision)] = decisions.items()
        colour, lines = Colour.TURN, partial(_lines, scene, round, box, decision)
        rows.append([button(Message("Again"), scene.id("again:1"), Style.BLUE, enabled=False)])
    else:
        colour, lines = solo_result.colour(round), partial(solo_result.lines, scene, round, player)
        rows = solo_bets.rows(scene, player, filler=rows[0])
    return Screen(scene.embed(f"{player.name} · {Message('Blackjack')}", colour, lines), rows)


def _lines(scene: Scene, round: Round, asked: int, decision: Decision, faces: Faces) -> list[str]:
    """The other hands come first, so that the up card and the one in play are by the buttons."""
    turn = round.turn or (asked, 0)
    others = []
    for number, box in round.boxes.items():
        for index, hand in enumerate(box.hands):
            if (number, index) == turn:
                continue
            caption = _caption(round, number, index)
            if hand.outcome is Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
                others.append(caption)
            else:
                others.append(f"{hands.spread(hand.cards, faces)} {caption}")
        if number != asked:
            others += solo_result.asides(box)
    cards, count = scene.dealer(round, faces)
    caption = _caption(round, *turn)
    return [
        *others,
        f"## {cards}",  # Discord draws a heading's emojis larger
        f"**{Message('Dealer')}** · {count}",
        f"## {hands.spread(decision.cards, faces)}",
        f"▶ {caption}" if others else caption,
        *solo_result.asides(round.boxes[asked]),
        *_prompt(scene, decision),
    ]


def _caption(round: Round, number: int, index: int) -> str:
    box = round.boxes[number]
    hand = box.hands[index]
    count = hands.count(hand.cards, from_split=box.is_split)
    ending = hands.verdict(hand) if hand.outcome else Message("bet {stake:chips}", stake=hand.stake)
    return f"{solo_result.title(round, number, index)} · {count} · {ending}"


def _prompt(scene: Scene, decision: Decision) -> list[str]:
    limit = {"seconds": scene.casino.solo_seconds, "time": scene.ends}
    if not decision.is_offer:
        return [
            f"### {Message('Your move')}",
            Message("{seconds} s a move: this one until {time}. Then you stand.", **limit),
        ]
    return [
        f"### {Message('The dealer may have blackjack')}",
        *_offers(decision),
        Message("{seconds} s a move: this one until {time}. Then you decline.", **limit),
    ]


def _offers(decision: Decision) -> Iterator[Message]:
    offered, bet = decision.moves, decision.bet
    if Move.INSURE in offered:
        yield Message("**Insure** for {most:chips}: pays 2:1 if so.", most=decision.most_insurance)
    if Move.EVEN_MONEY in offered:
        yield Message("**Even money**: take {win:signed} now.", win=bet)
    if Move.SURRENDER in offered:
        yield Message("**Surrender**: get {half:chips} back now.", half=bet // 2)
