"""A table as a view is given it, and what the solo and shared views have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import discord

from bot.casino import Casino
from bot.engine import Decision, Move, Phase, Round, commitment
from bot.engine.chips import HALF_CHIP
from bot.store.players import Player
from bot.store.records import Note
from bot.tables import Key, Table
from bot.views import hands, words
from bot.views.hands import Faces
from bot.views.screen import DESCRIPTION_LIMIT, Colour, Component, Style, button, route

ROUTE = "table"

_LABELS = {move: move.replace("-", " ").capitalize() for move in Move}
_STYLES = {Move.HIT: Style.GREEN, Move.STAND: Style.RED, Move.DECLINE: Style.GREY}


def label(move: Move) -> str:
    return _LABELS[move]


class Scene(NamedTuple):
    key: Key
    table: Table
    players: Mapping[int, Player]
    casino: Casino
    deadline: float
    faces: Faces
    missing: Sequence[str] = ()
    """Permissions that the bot lacks in this channel."""
    revealed: int | None = None
    """While the dealer's cards are being turned over, how many show so far."""

    def id(self, *action: object) -> str:
        kind = "solo" if self.table.solo else "shared"
        return route(ROUTE, kind, self.key.id, self.table.version, *action)

    def name(self, player: int) -> str:
        return words.name(self.players[player].name)

    def decisions(self, round: Round) -> dict[int, Decision]:
        """What each box that may move now is being asked."""
        waiting = round.waiting.items()
        return {box: round.decision(box, self.players[player].funds) for player, box in waiting}

    def timed_out(self, box: int) -> bool:
        return any(m.play.box == box and Note.TIMED_OUT in m.note for m in self.table.moves)

    def dealer(self, round: Round, faces: Faces) -> tuple[str, str]:
        """The dealer's cards as they show, and their count."""
        cards = round.dealer[: self.revealed]
        spread = hands.spread([*cards, hands.BACK] if len(cards) == 1 else cards, faces)
        return spread, hands.dealer_count(cards)

    def surrender(self, decisions: Iterable[Decision]) -> list[Component]:
        """For the second row: on a phone it would wrap the first, and so move Hit and Stand."""
        offered = any(Move.SURRENDER in decision.moves for decision in decisions)
        return [button("Surrender", self.id("move", Move.SURRENDER))] if offered else []

    def moves(self, decisions: Sequence[Decision]) -> list[Component]:
        """The top row. Hit and Stand stay even when idle, so a double tap finds nothing else."""
        offered = {move for decision in decisions for move in decision.moves} - {Move.SURRENDER}
        round = self.table.in_play
        kept = () if round and round.phase is Phase.OFFERS else (Move.HIT, Move.STAND)
        row = [
            button(_LABELS[m], self.id("move", m), _STYLES.get(m, Style.BLUE), enabled=m in offered)
            for m in Move
            if m in offered or m in kept
        ]
        if any(Move.INSURE in d.moves and d.most_insurance > HALF_CHIP for d in decisions):
            row.append(button("Insure less…", self.id("ask-insurance")))
        return row

    def embed(
        self, title: str, colour: Colour, lines: Callable[[Faces], list[str]]
    ) -> discord.Embed:
        """An emoji costs some 27 characters, so a crowded table falls back to text."""
        small_print = []
        if self.missing:
            lacks = words.listed([f"**{permission}**" for permission in self.missing])
            small_print.append(f"⚠️ I lack {lacks} here, so this may stop updating. Tell an admin.")
        if not self.table.in_play:
            if secret := self.table.live_secret:
                small_print.append(f"This shoe's hash `{commitment(secret)}`")
            small_print.append(f"Next shoe's hash `{commitment(self.table.next_secret)}`")
        text = "\n".join(lines(self.faces) + small_print)
        if len(text) > DESCRIPTION_LIMIT:
            text = "\n".join(lines({}) + small_print)
        embed = discord.Embed(description=text[:DESCRIPTION_LIMIT], colour=colour.value)
        return embed.set_author(name=title)
