"""Plays a finished duel again, to list each choice with what its player could see."""

from collections.abc import Iterator

from bot.db import Database
from bot.duel import BetPosition
from bot.duel.positions import ROUNDS
from bot.engine import CHIP
from bot.rounds.record import Note
from cogs.duel import store
from cogs.duel.review.choices import Choice, Story
from cogs.duel.rules import STACK, Duel, Played
from cogs.duel.strengths import MoveTurn


async def read_story(db: Database, id: int) -> Story:
    duel = await store.finished(db, id)
    assert duel  # it was queued as it was stored
    players = (duel.host, duel.rival)
    scores = {each: 0.5 if duel.winner is None else float(each == duel.winner) for each in players}
    return Story(scores, list(_choices(duel)), duel.quitter or None, duel.house)


def _choices(duel: Duel) -> Iterator[Choice]:
    """List the choices up to the end, or up to the one that was open when a player quit."""
    stacks, first = dict.fromkeys((duel.host, duel.rival), STACK), duel.begins
    for left, played in zip(range(ROUNDS, 0, -1), (*duel.rounds, Played(())), strict=False):
        if min(stacks.values()) < CHIP:
            return
        bets, shown = {bet.player: bet for bet in played.bets}, None
        for player in (first, duel.other(first)):
            position = BetPosition(stacks[player], stacks[duel.other(player)], left, shown)
            if player not in bets:
                yield Choice(player, position, None)
                return
            shown = bets[player].amount
            yield Choice(player, position, shown, bets[player].timed_out)
        round = played.dealt_again()
        for play, _, note in played.moves:
            player = round.boxes[play.box].player
            turn = MoveTurn(stacks[player], stacks[duel.other(player)], left, round.face_up())
            if Note.CLOSED in note:
                yield Choice(player, turn, None)
                return
            yield Choice(player, turn, play.move, Note.TIMED_OUT in note)
            round = round.copy()  # the turn shares this one's boxes
            round.play(*play)
        for box in round.boxes.values():
            stacks[box.player] += box.net
        first = duel.other(first)
