"""A table as a view is given it, and what the solo and shared views have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import discord

from bot.casino import Casino
from bot.engine import Decision, Message, Move, Round, commitment
from bot.rounds.record import Note
from bot.store.players import Player
from bot.tables import Key, Table
from bot.views import hands, words
from bot.views.hands import Faces
from bot.views.screen import Colour, fitted

ROUTE = "table"
HASH_DIGITS = 32

_LABELS = {
    Move.HIT: Message("Hit"),
    Move.STAND: Message("Stand"),
    Move.DOUBLE: Message("Double"),
    Move.SPLIT: Message("Split"),
    Move.INSURE: Message("Insure"),
    Move.EVEN_MONEY: Message("Even money"),
    Move.DECLINE: Message("Decline"),
    Move.SURRENDER: Message("Surrender"),
}


def label(move: Move) -> Message:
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
    notice: str = ""
    """Whatever else keeps the bot from using this channel."""
    tip: Sequence[str] = ()
    """The coach's lines on a solo result."""

    def id(self, action: str) -> str:
        """Discord drops a press whose id has gone, so one player's press changes nobody's ids."""
        table = self.table
        kind, version = ("shared", table.dealt) if table.mode.is_shared else ("solo", table.version)
        if table.contest:
            kind = "contest"
        return f"{ROUTE}:{kind}:{self.key.id}:{version}:{action}"

    @property
    def ends(self) -> str:
        """A time of day, since a countdown stands still on phones."""
        return words.when(self.deadline, "T")

    def name(self, player: int) -> str:
        name = self.players[player].name
        look = words.looks(name)
        alike = {
            id: each.name for id, each in self.players.items() if words.looks(each.name) == look
        }
        return words.name(words.told_apart(alike)[player] if len(alike) > 1 else name)

    def decisions(self, round: Round) -> dict[int, Decision]:
        """What each box that may move now is being asked."""
        waiting = round.waiting.items()
        return {box: round.decision(box, self.players[player].funds) for player, box in waiting}

    def timed_out(self, box: int) -> set[Move]:
        """The moves that the table made for a box whose time had run out."""
        lapsed = [made.play for made in self.table.moves if Note.TIMED_OUT in made.note]
        return {play.move for play in lapsed if play.box == box}

    def dealer(self, round: Round, faces: Faces) -> tuple[str, str]:
        """The dealer's cards as they show, and their count."""
        cards = round.dealer[: self.revealed]
        spread = hands.spread([*cards, hands.BACK] if len(cards) == 1 else cards, faces)
        return spread, hands.dealer_count(cards)

    def dealer_heading(self, round: Round, faces: Faces) -> str:
        cards, count = self.dealer(round, faces)
        return f"### {Message('Dealer')} {cards} {count}"

    def embed(
        self, title: str, colour: Colour, lines: Callable[[Faces], list[str]], stamp: str = ""
    ) -> discord.Embed:
        small_print = []
        if self.notice:
            small_print.append(f"⚠️ {self.notice}")
        elif self.missing:
            lacks = words.listed([f"**{permission}**" for permission in self.missing])
            warning = Message(
                "I lack {permissions} here, so this may stop updating. Tell an admin.",
                permissions=lacks,
            )
            small_print.append(f"⚠️ {warning}")
        text = fitted(lambda faces: lines(faces) + small_print, self.faces)
        embed = discord.Embed(description=text, colour=colour.value)
        footer = [stamp] if stamp else []
        if secret := self.table.lasting and self.table.live_secret:
            footer.append(Message("This shoe {hash}", hash=commitment(secret)[:HASH_DIGITS]))
        # At a channel's table, a bet for the next round can be made during this one.
        if self.table.mode.is_shared or not self.table.in_play:
            coming = commitment(self.table.next_secret)[:HASH_DIGITS]
            footer.append(Message("Next shoe {hash}", hash=coming))
        if footer:
            embed.set_footer(text=" · ".join(footer))
        return embed.set_author(name=str(title))
