"""The demo's simulated players. They go by a message's ids and cards, never by its words.

A feature's `demo` module may say which crowds it `welcomes` them to, or give their `next_press`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, cast

import simcord
from simcord.results import ResponseMessage

import cogs
from bot.casino.players import NOBODY
from bot.chat.table import marks
from bot.chat.table.scene import ROUTE
from bot.client import Holecard
from bot.engine import Card, total
from bot.tables import Key, Session

NAMES = (
    "Gus Hana Ivo Jade Kai Lena Milo Nora Omar Pia Quinn Rosa Sam Tara Umar Vera Will Xena Yuri "
    "Zoe Abel Bea Carl Dina Emil Faye Glen Hugo Iris Joel Kira Leo Mona Ned Opal Paul Rita Seth "
    "Tess Ugo Vic Wren Yara Zack Alma Boris Cora Dale Elsa Fritz"
)
THINKING_SECONDS = (1.0, 4.0)
CHIP_WEIGHTS = (1, 6, 2, 0, 0)
"""How much a guest likes each chip in the row, from the smallest."""
WHIMS = 0.2
"""The share of close decisions in which a guest goes against the book."""

_ID = re.compile(rf"{ROUTE}:(?!solo)\w+:(?P<table>\d+):(?P<round>\d+):(?P<action>.+)")
_CARD = re.compile(r"<:([2-9TJQKA][cdhs])(?:_\d+)?:\d+>|`(10|[2-9JQKA])[♣♦♥♠]`")


def cards_in(text: str) -> list[Card]:
    """Read the cards in a message. Their suits do not matter, and may be wrong.

    >>> cards_in("<:Kd_2:1> `10♥` `??`")
    ['Kd', 'Ts']
    """
    return [emoji or f"{rank.replace('10', 'T')}s" for emoji, rank in _CARD.findall(text)]


class SeenTable(NamedTuple):
    """A table's message as a player sees it."""

    message: ResponseMessage
    table: int
    round: int
    step: int | None
    lit: dict[str, str]
    """The id of each button that can be pressed, by its action."""

    @classmethod
    def of(cls, message: ResponseMessage) -> "SeenTable | None":
        controls = [control for row in message.components for control in row.get("components", [])]
        ids = (_ID.match(c.get("custom_id", "")) for c in controls if not c.get("disabled"))
        if not (lit := [id for id in ids if id]) or not message.embeds:
            return None
        step = marks.read(message.embeds[0].url).moves
        actions = {id["action"]: id[0] for id in lit}
        return cls(message, int(lit[0]["table"]), int(lit[0]["round"]), step, actions)

    @property
    def chips(self) -> list[str]:
        return [action for action in self.lit if action.startswith("chip:")]

    @property
    def up_card(self) -> Card:
        return cards_in(self.message.content or self.message.embeds[0].description or "")[0]

    @property
    def moment(self) -> tuple[int, int | None, bool]:
        """What the room is being asked. Each guest answers it once."""
        return self.round, self.step, bool(self.chips)


def choose(hand: Sequence[Card], up_card: Card, is_whim: bool) -> str:
    """Choose by basic strategy as a casual player remembers it, with no splits."""
    points, is_soft = total(tuple(hand))
    is_dealer_weak = up_card[0] in "23456"
    if points <= 11:
        is_worth_doubling = points == 11 or (points >= 9 and is_dealer_weak)
        may_double = len(hand) == 2 and points >= 8
        return "move:double" if may_double and is_worth_doubling != is_whim else "move:hit"
    if points >= (19 if is_soft else 17):
        return "move:stand"
    should_hit = points <= 17 if is_soft else not is_dealer_weak
    return "move:hit" if should_hit != is_whim else "move:stand"


class Guest:
    """One member at one table. A plan yields the next action to press, or None to wait."""

    def __init__(self, member: simcord.MemberActor, random: Random) -> None:
        self.member, self._random = member, random
        self._table: SeenTable
        self._hand: list[Card] = []
        """The cards in the answer to their last press."""
        self._has_bet = False
        self._stood_in = 0
        self._moment: object = None
        self._plan: Iterator[str | None] = iter(())
        self._due = 0.0

    async def look(self, table: SeenTable, now: float) -> bool:
        """Make the next press if it is due, and say whether one was made."""
        self._table = table
        if table.moment != self._moment:
            self._moment, self._plan = table.moment, self._answer()
            self._think(now)
        if now < self._due or not (id := table.lit.get(action := next(self._plan, None) or "")):
            return False
        answer = await self.member.click(table.message, custom_id=id)
        receipt = answer.followups[-1] if answer.followups else answer.response
        self._hand = cards_in(receipt.content or "") if receipt else []
        if action != "own":
            self._think(now)
        return True

    async def follow(self, table: SeenTable, action: str | None, now: float) -> bool:
        """Make a press that a feature has chosen, if it is due, and say whether it was made."""
        id = table.lit.get(action or "")
        if id and now < self._due:
            return False
        self._think(now)
        if id:
            await self.member.click(table.message, custom_id=id)
        return bool(id)

    def _think(self, now: float) -> None:
        self._due = now + self._random.uniform(*THINKING_SECONDS)

    def _answer(self) -> Iterator[str | None]:
        table = self._table
        if table.chips:
            yield from self._bet()
        elif table.step is None:
            yield "accept" if "accept" in table.lit else "join"
        elif self._stood_in != table.round:
            yield from self._play()

    def _bet(self) -> Iterator[str | None]:
        # Once seated they wait for a first bet, or the table could never close or change its kind.
        while self._has_bet and "deal" not in self._table.lit:
            yield None
        self._has_bet = True
        chips = self._table.chips
        count = self._random.randint(1, 2)
        yield from self._random.choices(chips, CHIP_WEIGHTS[: len(chips)], k=count)
        yield "deal"

    def _play(self) -> Iterator[str | None]:
        is_whim = self._random.random() < WHIMS
        if "move:decline" in self._table.lit:
            if is_whim:
                yield "move:insure"
            if not (is_whim and "move:insure" in self._table.lit and self._hand):
                yield "move:decline"
            return
        yield "own"
        move = "move:stand"
        if self._hand and total(tuple(self._hand)).points < 21:
            move = choose(self._hand, self._table.up_card, is_whim)
            yield move
        if move == "move:double" and not (move in self._table.lit and self._hand):  # refused
            yield (move := "move:hit")
        if move != "move:hit":
            self._stood_in = self._table.round


class Guests:
    """The guests of a channel. They play at its crowd tables, and wherever a feature asks."""

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, count: int, seed: int | None = None
    ) -> None:
        assert channel.guild
        self._env, self._channel, self._random = env, channel, Random(seed)
        self._guild, self._pit = channel.guild.id, cast(Holecard, env.bot).pit
        names = islice(cycle(NAMES.split()), count)
        self.members = [channel.guild.add_member(env.create_user(name)) for name in names]
        demos = cogs.modules("demo")
        self._welcomes = [demo.welcomes for demo in demos if hasattr(demo, "welcomes")]
        self._presses = [demo.next_press for demo in demos if hasattr(demo, "next_press")]
        self._seated: dict[int, list[Guest]] = {}

    async def act(self) -> None:
        """Make the presses that have come due."""
        now = self._env.now().timestamp()
        sights = map(self._see, self._env.backend.messages.get(self._channel.id, {}))
        shown = {sight.table: sight.message.id for sight in sights if sight}
        self._seated = {table: self._seated.get(table) or self._arrive() for table in shown}
        for table, guests in self._seated.items():
            sight = self._see(shown[table])
            for guest in guests:
                if sight and await self._prompt(guest, sight, now):
                    sight = self._see(shown[table])

    def _arrive(self) -> list[Guest]:
        return [Guest(member, self._random) for member in self.members]

    def _session(self, table: int) -> Session | None:
        session = self._pit.sessions.get(Key(self._guild, table))
        return session if session and session.is_loaded else None

    async def _prompt(self, guest: Guest, sight: SeenTable, now: float) -> bool:
        """Let a guest press, if a table is for them. Only its words say, so this asks features."""
        if not (session := self._session(sight.table)):
            return False
        table, player = session.table, session.player_of(guest.member.id)
        id = player.id if player else NOBODY
        if table.mode.is_crowd:
            is_welcome = all(welcomes(table, id) for welcomes in self._welcomes)
            return is_welcome and await guest.look(sight, now)
        actions = (next_press(table, id, self._random) for next_press in self._presses)
        return await guest.follow(sight, next(filter(None, actions), None), now)

    def _see(self, id: int) -> SeenTable | None:
        stored = self._env.backend.messages[self._channel.id].get(id)
        if not stored or stored.is_ephemeral or not stored.components:
            return None
        sight = SeenTable.of(ResponseMessage(self._env, stored))
        session = self._session(sight.table) if sight else None
        mode = session.table.mode if session else None
        return sight if mode and (mode.is_crowd or mode.has_own_purse) else None
