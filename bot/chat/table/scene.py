"""What a mode's views are given to draw, and the parts that they share."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

import discord

from bot.casino import Casino
from bot.casino.players import Player
from bot.chat.screen import ActionRow, Colour, Screen, fitted
from bot.chat.table.board import Row, board, dealer_row
from bot.chat.table.hands import Faces
from bot.engine import Decision, Message, Move, Play, Round, Text
from bot.rounds.record import Made, Note
from bot.tables import Key, TableView
from bot.tables.session import UNKNOWN_PAYOUT, Payout
from bot.text import words

T = TypeVar("T")

ROUTE = "table"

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


@dataclass
class Scene:
    """A table's view, with all else that is needed to draw it."""

    key: Key
    table: TableView
    players: Mapping[int, Player]
    casino: Casino
    deadline: float
    faces: Faces
    missing: Sequence[Text] = ()
    """Permissions that the bot lacks in this channel."""
    revealed: int | None = None
    """While the dealer's cards are being turned over, how many show so far."""
    notice: Text = ""
    """Whatever else keeps the bot from using this channel."""
    tip: Sequence[Text] = ()
    """The coach's lines on a solo result."""
    now: float = 0
    payout: Payout = UNKNOWN_PAYOUT
    hides_balance: bool = False
    """Whether it is read by people who have no business with the player's wallet."""
    last_move: Made | None = None
    """On a receipt, what its reader chose in a crowd's open step, or in the one before."""
    worked_out: dict[Hashable, Any] = field(default_factory=dict)
    """For `kept`. It is passed from one drawing to the next, until a round is paid."""

    def kept(self, about: Hashable, work: Callable[[], T]) -> T:
        """Do some work once for many drawings. `about` names all that it depends on."""
        if about not in self.worked_out:
            self.worked_out[about] = work()
        return cast(T, self.worked_out[about])

    def id(self, action: str) -> str:
        """Make a button's id. Discord drops a press whose id has gone, so a move changes none."""
        table = self.table
        version = table.dealt if table.mode.is_shared else table.version
        return f"{ROUTE}:{table.mode.route}:{self.key.id}:{version}:{action}"

    def addressed(self, rows: Iterable[ActionRow]) -> list[ActionRow]:
        """Give whole ids to buttons that have only their actions, and so suit any table."""
        prefix = self.id("")
        return [[each | {"custom_id": prefix + each["custom_id"]} for each in row] for row in rows]

    @property
    def ends(self) -> str:
        """The deadline as a time of day, since a countdown stands still on phones."""
        return words.when(self.deadline, "T")

    def name(self, player: int) -> str:
        return words.name(self._names[player])

    @cached_property
    def _names(self) -> dict[int, str]:
        return words.told_apart({id: player.name for id, player in self.players.items()})

    def decisions(self, round: Round) -> dict[int, Decision]:
        """Say what each box that may move now is being asked."""
        waiting = round.waiting.items()
        return {box: round.decision(box, self.players[player].funds) for player, box in waiting}

    def timed_out(self, box: int) -> set[Move]:
        """List the moves that the table made for a box whose time had run out."""
        return {play.move for play in self._timed_out if play.box == box}

    @cached_property
    def _timed_out(self) -> list[Play]:
        table = self.table
        noted = zip(table.round.plays if table.round else (), table.notes, strict=True)
        return [play for play, (_, note) in noted if note and Note.TIMED_OUT in note]

    @property
    def reset_note(self) -> list[Text]:
        if self.payout.is_before_reset:
            return [Message("This round was paid before balances were reset.")]
        return []

    def board(self, round: Round, *rows: Row) -> str:
        """Give a screen's `text`: the dealer's cards as they show, above these rows."""
        dealer = dealer_row(
            round.dealer[: self.revealed],
            has_hole_card=round.rules.has_hole_card,
            is_turning=self.revealed == 1,
        )
        return board([dealer, *rows], self.faces)

    def embed(
        self,
        title: Text,
        colour: Colour,
        lines: Callable[[Faces], Sequence[Text]],
        stamp: Text = "",
    ) -> discord.Embed:
        small_print = []
        if self.notice:
            small_print.append(f"⚠️ {self.notice}")
        elif self.missing:
            lacks = words.listed([f"**{permission}**" for permission in self.missing])
            warning = Message(
                "I lack {permissions} here, so this may freeze. Tell an owner.",
                permissions=lacks,
            )
            small_print.append(f"⚠️ {warning}")
        text = fitted(lambda faces: [*lines(faces), *small_print], self.faces)
        embed = discord.Embed(description=text, colour=colour.value)
        if stamp:
            embed.set_footer(text=str(stamp))
        return embed.set_author(name=str(title))


class Views(NamedTuple):
    """How a mode's tables are drawn. Its feature puts these in `bot.messages.views`."""

    table: Callable[[Scene], Screen]
    receipt: Callable[[Scene, int], Screen] | None = None
    """What one player is told in private, if the mode gives receipts."""
