"""A duel's message, from its offer to its result."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.screen import ActionRow, Colour, Component, Screen, Style, button, joined, page, route
from bot.chat.table.board import IN_PLAY, Row
from bot.chat.table.hands import spread
from bot.chat.table.scene import Scene
from bot.duel.positions import ROUNDS, bets_from
from bot.engine import CHIP, Card, Message, Round, Text
from bot.text import words
from cogs.blackjack.views import moves, seats
from cogs.duel.mode import duel_of, whose_turn
from cogs.duel.review.views import ROUTE as REVIEW_ROUTE
from cogs.duel.rules import STACK, Duel, State, leader
from cogs.duel.stakes import Why
from cogs.duel.strengths import Strength

NAME = Message("Duel")
BADGE = "⚔️"
BET_ROWS = (range(1, 6), range(6, 11))
STRENGTHS = {
    Strength.BEGINNER: Message("Beginner"),
    Strength.SOLID: Message("Solid"),
    Strength.SOLVER: Message("Solver"),
}
_GAME = Message(
    "{rounds} rounds, from {stack:chips} each. Bet in turn. The larger stack wins.",
    rounds=ROUNDS,
    stack=STACK,
)
_REASONS: dict[str, Message] = {
    Why.DECLINED: Message("The challenge was declined."),
    Why.WITHDRAWN: Message("The challenger withdrew."),
    Why.EXPIRED: Message("The challenge was not accepted in time."),
    Why.TOO_FEW: Message("Called off: fewer than two players."),
    Why.NEW_SEASON: Message("Called off: a new season began."),
}


def draw(scene: Scene) -> Screen:
    duel, round = duel_of(scene.table), scene.table.round
    if duel.state is State.OFFERED:
        return _offer(scene, duel)
    if duel.state is State.CALLED_OFF:
        return _called_off(duel)
    if round and (scene.table.in_play or (scene.revealed and not duel.quitter)):
        return _in_play(scene, duel, round)
    scene = replace(scene, revealed=None)
    return _result(scene, duel) if duel.state is State.FINISHED else _betting(scene, duel)


def resigning(scene: Scene) -> Screen:
    resign = button(Message("Resign"), scene.id("give-up"), Style.RED)
    return Screen(text=Message("Resign, and lose this duel?"), rows=[[resign]])


def begun(users: Sequence[int]) -> Screen:
    players = " ".join(f"<@{user}>" for user in users)
    return Screen(text=Message("{players} your duel has begun!", players=players))


def record(won: int, played: int) -> Message:
    """Word a line of `/stats`."""
    return Message("Duels: {won:,} won of {played:,}", won=won, played=played)


def who_began(salt: str, card: Card) -> Message:
    return Message(
        "Who began: with one deck and the salt `{salt}`, the secret first deals {card}. "
        "On red, the challenger begins.",
        salt=salt,
        card=spread([card], {}),
    )


def _offer(scene: Scene, duel: Duel) -> Screen:
    host = scene.name(duel.host)
    who = Message("{host} challenges anyone here.", host=host)
    if duel.rival:
        who = Message("{host} challenges {invited}.", host=host, invited=scene.name(duel.rival))
    lines = [who, _GAME]
    if duel.stake:
        stake = words.chips(scene.casino, duel.stake)
        lines.append(Message("Each pays {stake}. The winner takes both.", stake=stake))
    lines.append(Message("Accept by {time}.", time=words.when(duel.accept_by, "t")))
    accept = button(Message("Accept"), scene.id("accept"), Style.GREEN)
    refuse = button(Message("No thanks") if duel.rival else Message("Cancel"), scene.id("refuse"))
    return Screen(scene.embed(f"{BADGE} {NAME}", Colour.GOLD, lambda _: lines), [[accept, refuse]])


def _called_off(duel: Duel) -> Screen:
    lines = [_REASONS.get(duel.why, Message("Called off."))]
    if duel.stake:
        lines.append(Message("Every buy-in was returned."))
    return page(f"{BADGE} {NAME}", lines, colour=Colour.EVEN)


def _betting(scene: Scene, duel: Duel) -> Screen:
    assert duel.to_bet
    bets = {bet.player: bet.amount for bet in duel.bets}
    heading = Message("{name} to bet", name=_name(scene, duel.to_bet))
    lines: list[Text] = [f"### {heading}", *_stacks(scene, duel.stacks, bets)]
    lines.append(joined([_lead(scene, duel.stacks), seats.until(scene)], " · "))
    allowed = bets_from(duel.stacks[duel.to_bet]) if duel.to_bet != duel.house else ()
    rows: list[ActionRow] = [
        [button(str(n), scene.id(f"wager:{n}"), Style.BLUE, enabled=n * CHIP in allowed) for n in r]
        for r in BET_ROWS
    ]
    if not duel.rounds:
        lines.append(_GAME)
    rows += _opponents(scene, duel) if duel.is_untouched else [[_resign(scene)]]
    return _screen(scene, _title(len(duel.rounds) + 1), Colour.FELT, lines, rows)


def _opponents(scene: Scene, duel: Duel) -> list[ActionRow]:
    """Offer the house's other strengths, and in a server a person in its place."""
    strengths = [
        button(
            name, scene.id(f"strength:{each}"), Style.GREEN if each is duel.strength else Style.GREY
        )
        for each, name in STRENGTHS.items()
    ]
    others = [button(Message("Open challenge"), scene.id("open"))] if scene.key.guild else []
    return [strengths, others]


def _in_play(scene: Scene, duel: Duel, round: Round) -> Screen:
    """Draw the hands. The stacks stay as they were until the dealer's last card shows."""
    bets = duel.rounds[-1].bets if scene.revealed else duel.bets
    stacks = {bet.player: bet.stack for bet in bets}
    player = None if scene.revealed else whose_turn(scene.table)
    heading, last = Message("The dealer plays…"), [_lead(scene, stacks)]
    if player:
        heading = Message("{name} to play", name=_name(scene, player))
        last.append(seats.until(scene))
    staked = {box.player: box.stake for box in round.boxes.values()}
    lines = [f"### {heading}", *_stacks(scene, stacks, staked), joined(last, " · ")]
    decisions = scene.decisions(round).values() if player != duel.house else ()
    offered = {move for decision in decisions for move in decision.moves}
    usual, rare = moves.play_rows(lambda move: scene.id(f"move:{move}"), offered, surrender=False)
    title = _title(len(duel.rounds) + (not scene.revealed))
    return _screen(scene, title, Colour.TURN, lines, [usual, [*rare, _resign(scene)]])


def _result(scene: Scene, duel: Duel) -> Screen:
    winner = duel.winner
    heading = Message("{name} wins", name=_name(scene, winner)) if winner else Message("A draw")
    lines: list[Text] = [f"### {heading}", *_stacks(scene, duel.stacks, {})]
    if duel.is_forfeit:
        lines.append(Message("{name} ran out of time twice.", name=_name(scene, duel.quitter)))
    elif duel.quitter:
        lines.append(Message("{name} resigned.", name=_name(scene, duel.quitter)))
    if duel.stake and winner:
        lines.append(Message("Prize: {prize}", prize=words.chips(scene.casino, 2 * duel.stake)))
    elif duel.stake:
        lines.append(Message("Every buy-in was returned."))
    rematch = button(Message("Rematch"), scene.id("rematch"), Style.GREEN)
    review = button(Message("Review"), route(REVIEW_ROUTE, scene.key.id))
    return _screen(scene, f"{BADGE} {NAME}", Colour.GOLD, lines, [[rematch, review]])


def _screen(
    scene: Scene, title: Text, colour: Colour, lines: Sequence[Text], rows: list[ActionRow]
) -> Screen:
    round = scene.table.round
    board = scene.board(round, *_hands(round)) if round else None
    return Screen(scene.embed(title, colour, lambda _: lines), rows, board)


def _hands(round: Round) -> list[Row]:
    """List every hand under its box's number. Of two split ones, that in play is marked."""
    return [
        Row(IN_PLAY if box.is_split and round.turn == (number, at) else number, cards, box.is_split)
        for number, box in round.boxes.items()
        for at, cards in enumerate(hand.cards for hand in box.hands)
    ]


def _stacks(scene: Scene, stacks: dict[int, int], bets: dict[int, int]) -> list[str]:
    """Word each player's stack and bet, after the number of their cards on the board."""
    table, duel = scene.table, duel_of(scene.table)
    boxes = {box.player: number for number, box in table.round.boxes.items()} if table.round else {}
    lines = []
    for player in boxes or (duel.first, duel.other(duel.first)):
        who = _name(scene, player)
        line = str(Message("{who}: stack **{stack:chips}**", who=who, stack=stacks[player]))
        if table.round:
            line = f"`{boxes[player]}` {line}"
        if table.round and not (table.in_play or scene.revealed):
            line += f" ({words.signed(table.round.boxes[boxes[player]].net)})"
        parts: list[Text] = [line]
        if player in bets:
            parts.append(Message("bets {bet:chips}", bet=bets[player]))
        if player in duel.missed and not duel.quitter:
            parts.append(Message("out of time"))
        lines.append(joined(parts, " · "))
    return lines


def _lead(scene: Scene, stacks: dict[int, int]) -> Message:
    if not (ahead := leader(stacks)):
        return Message("Nobody leads")
    lead = stacks[ahead] - min(stacks.values())
    return Message("{name} leads by {lead:chips}", name=_name(scene, ahead), lead=lead)


def _name(scene: Scene, player: int) -> str:
    duel = duel_of(scene.table)
    if duel.strength and player == duel.house:
        return f"🤖 **{STRENGTHS[duel.strength]}**"
    return scene.name(player)


def _title(round: int) -> Message:
    values = {"contest": f"{BADGE} {NAME}", "round": round, "rounds": ROUNDS}
    return Message("{contest} · round {round} of {rounds}", **values)


def _resign(scene: Scene) -> Component:
    return button(Message("Resign"), scene.id("resign"))
