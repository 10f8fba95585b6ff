"""The house's seat, which is played from the view that anyone may see."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.db import Unavailable
from bot.duel import BetPosition
from bot.engine import Move, Refusal
from bot.runtime.background import Background
from bot.runtime.worker import Worker
from bot.tables import Draft, Outdated, Session, TableView, Watcher
from cogs.duel import mode
from cogs.duel.strengths import MoveTurn, Strength, choose

PAUSE_SECONDS = 1.2
"""Before each choice, so that it can be followed. It stays under five edits in five seconds."""
PATIENCE_SECONDS = 3
"""How long the worker is given for one try."""
TRIES = 2


class House(Watcher):
    """Plays whenever it is the house's turn, also at a table just loaded after a restart."""

    def __init__(self, worker: Worker, background: Background) -> None:
        self._worker, self._background = worker, background
        self._playing: set[Session] = set()

    def published(self, session: Session) -> None:
        if _is_its_turn(session.table) and session not in self._playing:
            self._playing.add(session)
            self._background.start(self._play(session))

    async def _play(self, session: Session) -> None:
        try:
            while not session.is_put_away and _is_its_turn(session.table):
                # After any of these the table is looked at afresh.
                with suppress(Outdated, Refusal, Unavailable):
                    await self._take_turn(session, session.table)
        finally:
            self._playing.discard(session)

    async def _take_turn(self, session: Session, view: TableView) -> None:
        duel = mode.duel_of(view)
        assert duel.strength
        choosing = self._choose(duel.strength, _turn_at(view))
        choice, _ = await asyncio.gather(choosing, asyncio.sleep(PAUSE_SECONDS))
        await session.act_for(duel.rival, view, partial(_make, player=duel.rival, choice=choice))

    async def _choose(self, strength: Strength, turn: BetPosition | MoveTurn) -> int | Move:
        """Ask the worker. If it fails, play as a beginner rather than keep the player waiting."""
        for _ in range(TRIES):
            # A late job is left to run, so that the worker finds out if it is stuck.
            if job := self._background.start(self._worker.run(choose, strength, turn)):
                await asyncio.wait([job], timeout=PATIENCE_SECONDS)
                if job.done() and not job.exception():
                    choice: int | Move = job.result()
                    return choice
        return choose(Strength.BEGINNER, turn)


def _is_its_turn(view: TableView) -> bool:
    house = mode.is_duel(view) and mode.duel_of(view).house
    return bool(house) and mode.whose_turn(view) == house


def _turn_at(view: TableView) -> BetPosition | MoveTurn:
    duel = mode.duel_of(view)
    mine, theirs = duel.stacks[duel.rival], duel.stacks[duel.host]
    if view.in_play:
        return MoveTurn(mine, theirs, duel.rounds_left, view.in_play)
    return BetPosition(mine, theirs, duel.rounds_left, duel.bets[0].amount if duel.bets else None)


def _make(draft: Draft, player: int, choice: int | Move) -> None:
    if isinstance(choice, Move):
        mode.move(draft, player, choice)
    else:
        mode.bet(draft, player, choice)
