"""The ways in which a table can be played. A feature adds one with `register`."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from bot.casino import Casino
from bot.casino.players import Player
from bot.db import Statement
from bot.engine import LARGEST_CROWD, CrowdRound, Refusal, Round
from bot.tables import betting, boxes, clock, dealing
from bot.tables.draft import Draft, Outdated
from bot.tables.table import MODES, BaseTable, Stage, Table


class Mode:
    """What a table does where games differ. The defaults are those of a channel's six boxes."""

    name = "seats"
    """As it is stored."""
    route = "shared"
    """As its buttons' ids have it."""
    round: type[Round] = Round
    is_shared = True
    """Whether several may play at it. If not, it is one player's, and deals at once."""
    is_crowd = False
    """Whether all play at once. Each player then has one box, whose number is their id."""
    has_own_purse = False
    """Whether it is played for chips of its own, which reach no wallet or board."""
    may_keep_shoe = True
    pings_the_slow = False
    """Whether a player is pinged, without having asked, when half of their time has gone."""
    seats_kept = 12
    """How many players' last bets it remembers."""

    # Who may act

    def before_bet(self, draft: Draft, player: int) -> None:
        """Refuse a player who may not put chips down now."""

    def bet_by_default(self, draft: Draft, player: int) -> None:
        """Bet for a player who has pressed Deal with no chips down, if the mode does that."""

    def box_for(self, draft: Draft, player: int, asked: int | None) -> int:
        """Choose the box that a player's chips go on."""
        table, own = draft.table, draft.table.boxes_of(player)
        return asked or table.seat(player).box or (own[-1] if own else boxes.free(draft, player))

    def taken_boxes(self, draft: Draft, player: int) -> set[int]:
        """List others' boxes: those with chips, those picked and those kept from the last round."""
        table = draft.table
        taken = {box for box, stack in table.stacks.items() if stack.player != player}
        taken |= {seat.box for other, seat in table.seats.items() if other != player and seat.box}
        return taken | boxes.kept(table, draft.now, besides=player)

    def check_hint(self, draft: Draft) -> None:
        if not draft.casino.hints:
            raise Refusal("This server's owners have turned hints off.")

    # What is dealt

    def follow_rules(self, draft: Draft, channel: int) -> None:
        """Take up the casino's present rules, when no bets are down."""
        table, casino = draft.table, draft.casino
        if self.has_own_purse:  # its game keeps the rules that it began with
            return
        if self.is_shared and not draft.settled and (kind := casino.kind_in(channel, table.parent)):
            draft.switch_to(kind)
        rules = casino.rules_in(channel, table.parent)
        lasting = casino.lasting_shoe and table.mode.may_keep_shoe
        if (rules, lasting) != (table.rules, table.lasting):
            table.rules, table.lasting, table.shoe_is_live = rules, lasting, False

    def deal(self, draft: Draft) -> None:
        """Deal, now that all are ready or their time is up."""
        dealing.deal(draft)

    def tidy_seats(self, table: Table) -> None:
        """At a deal, forget the oldest seats, and wait again for anyone who was away."""
        latest = sorted(table.seats.items(), key=lambda seat: -seat[1].acted)[: self.seats_kept]
        table.seats = {p: seat._replace(away=False) if seat.away else seat for p, seat in latest}

    def after_round(self, draft: Draft) -> None:
        """Do what follows a round, in the transaction that pays it."""

    # Waiting

    def stage_between_rounds(self, table: BaseTable) -> Stage:
        if table.stacks:
            return Stage.BETTING
        return Stage.IDLE if table.is_open else Stage.CLOSED

    def awaited(self, table: BaseTable) -> set[int]:
        """List the people whose turn it is, at a table where they take turns."""
        takes_turns = self.is_shared and not self.is_crowd
        return set(table.in_play.waiting) if table.in_play and takes_turns else set()

    def time_limit(self, table: BaseTable, casino: Casino) -> int | None:
        """Give the seconds allowed for what the table is asking, or None to wait for ever."""
        if table.in_play:
            return casino.turn_seconds
        if table.stage is not Stage.BETTING:
            return clock.IDLE_SECONDS if table.is_open else None
        if not table.everyone_is_ready:
            return casino.betting_seconds
        if table.lacks_regulars:
            return min(clock.REGULARS_SECONDS, casino.betting_seconds)
        return clock.ALONE_SECONDS if len(table.bettors) == 1 else 0

    def fixed_deadline(self, table: BaseTable) -> float | None:
        """Give the time of day at which this wait ends, if a restart must not begin it afresh."""
        return None

    def time_out(self, draft: Draft) -> None:
        """Do what the table does when nobody acts in time."""
        dealing.time_out(draft)

    def members_to_check(self, table: BaseTable, players: Mapping[int, Player]) -> list[Player]:
        """List those who must still be in the server, if the table is about to pay prizes."""
        return []

    # Leaving and closing

    def committed(self, table: BaseTable) -> set[int]:
        """List the players whom the next deal, or the game's start, would involve."""
        return table.bettors

    def is_waiting_for(self, table: BaseTable, player: int) -> bool:
        """Say whether the game must hear of this player's break before its next deal."""
        return False

    def let_go(self, draft: Draft, player: int) -> None:
        """Release a player who is on a break or erased. Raise `Outdated` if there is no need."""
        if not draft.table.boxes_of(player):
            raise Outdated
        betting.leave(draft, player)

    def remove(self, draft: Draft, players: Collection[int]) -> None:
        """Take players out and return their deposits. If it raises, the table is closed."""
        raise Outdated

    def close(self, draft: Draft, why: str) -> None:
        """End the game early. The pit's own reasons are in `bot.tables.pit`."""
        dealing.close(draft)

    def voiding(self, purse: int, now: float) -> list[Statement]:
        """Give the SQL that ends an unreadable game. Every mode is asked, whoever's it is."""
        return []

    # `Table.state` and `Seat.state`, which are immutable and None until the mode sets them

    def encode(self, state: Any) -> object:
        """Turn a table's state into anything that msgspec can write."""
        return state

    def decode(self, stored: dict[str, Any]) -> Any:
        """Read a table's state from the table's whole JSON object."""
        return stored.get("state")

    def encode_seat(self, state: Any) -> object:
        return state

    def decode_seat(self, stored: dict[str, Any]) -> Any:
        return stored.get("state")


class Solo(Mode):
    """One player's table, which deals as soon as they bet."""

    name = route = "solo"
    is_shared = may_keep_shoe = False
    seats_kept = 1  # a second seat could only be its player's erased account

    def taken_boxes(self, draft: Draft, player: int) -> set[int]:
        return set()

    def time_limit(self, table: BaseTable, casino: Casino) -> int | None:
        return casino.solo_seconds if table.in_play else None

    def time_out(self, draft: Draft) -> None:
        if draft.table.stage is Stage.OFFERS:  # nobody is kept waiting, so they may yet play
            dealing.decline_offers(draft)
        else:
            dealing.time_out(draft)


class Crowd(Mode):
    """A table at which everyone holds the same cards and moves at once (rules 27 to 30)."""

    name = "crowd"
    round = CrowdRound
    is_crowd, may_keep_shoe = True, False
    seats_kept = LARGEST_CROWD

    def box_for(self, draft: Draft, player: int, asked: int | None) -> int:
        return player

    def taken_boxes(self, draft: Draft, player: int) -> set[int]:
        return set()

    def time_limit(self, table: BaseTable, casino: Casino) -> int | None:
        if table.in_play:
            return casino.turn_seconds // 2
        if table.stage is Stage.BETTING and (table.lacks_regulars or not table.stacks):
            return casino.betting_seconds
        return super().time_limit(table, casino)


class UnknownMode(Refusal):
    """A stored table belongs to a feature that is not loaded, so it is left until it is closed."""


M = TypeVar("M", bound=Mode)


def register(mode: M) -> M:
    """Let stored tables of this mode be opened."""
    MODES[mode.name] = mode
    return mode


def named(name: str) -> Mode:
    if name not in MODES:
        raise UnknownMode("That game is not available here any more. Try `/blackjack`.")
    return MODES[name]


SOLO, SEATS, CROWD = register(Solo()), register(Mode()), register(Crowd())
