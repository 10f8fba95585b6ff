"""The demo's simulated players. They know only what a message shows, and act by its buttons."""

import re
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import simcord
from simcord.results import ResponseMessage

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

_HAND = re.compile(r"(hard|soft) (\d+)")
_UP_CARD = re.compile(r"shows (\w+)")
_STEP = re.compile(r"Step \d+")


class Sight(NamedTuple):
    """A message as a player sees it."""

    message: ResponseMessage
    text: str
    buttons: dict[str, bool]
    """Each label, and whether it is lit."""

    @classmethod
    def of(cls, message: ResponseMessage) -> "Sight":
        parts: list[str | None] = [message.content]
        for embed in message.embeds:
            parts += [embed.author.name, embed.description, embed.footer.text]
        controls = [control for row in message.components for control in row.get("components", [])]
        buttons = {c["label"]: not c.get("disabled") for c in controls if "label" in c}
        return cls(message, "\n".join(filter(None, parts)), buttons)

    @property
    def is_for_a_crowd(self) -> bool:
        return self.text.startswith("Crowd table") or self.offers("Join")

    @property
    def chips(self) -> list[str]:
        return [label for label in self.buttons if label.startswith("+") and self.offers(label)]

    @property
    def moment(self) -> str:
        """What the room is being asked. Each guest answers it once."""
        if self.chips:
            return "bet"
        if step := _STEP.search(self.text):
            return step[0]
        return "join" if self.offers("Join") else ""

    def offers(self, label: str) -> bool:
        return self.buttons.get(label, False)


def choose(hand: str, table: Sight, is_whim: bool) -> str:
    """Basic strategy as a casual player remembers it, with no splits."""
    if table.offers("Decline"):
        return "Insure" if is_whim and table.offers("Insure") else "Decline"
    count, up_card = _HAND.search(hand), _UP_CARD.search(table.text)
    if not (count and up_card):
        return "Stand"
    is_soft, points = count[1] == "soft", int(count[2])
    is_dealer_weak = up_card[1] in ("2", "3", "4", "5", "6")
    if points <= 11:
        is_worth_doubling = points == 11 or (points >= 9 and is_dealer_weak)
        return "Double" if is_worth_doubling != is_whim and points >= 8 else "Hit"
    if points >= (19 if is_soft else 17):
        return "Stand"
    should_hit = points <= 17 if is_soft else not is_dealer_weak
    return "Hit" if should_hit != is_whim else "Stand"


class Guest:
    """One member at one message. A plan yields the next label to press, or None to wait."""

    def __init__(self, member: simcord.MemberActor, random: Random) -> None:
        self._member, self._random = member, random
        self._table: Sight
        self._receipt: ResponseMessage | None = None
        self._has_joined = self._has_bet = False
        self._moment = ""
        self._plan: Iterator[str | None] = iter(())
        self._due = 0.0

    async def look(self, table: Sight, now: float) -> bool:
        """Whether they pressed something."""
        self._table = table
        if table.moment != self._moment:
            self._moment, self._plan = table.moment, self._answer(table.moment)
            self._think(now)
        if now < self._due or not (label := next(self._plan, None)) or not table.offers(label):
            return False
        answer = await self._member.click(table.message, label=label)
        self._receipt = answer.followups[-1] if answer.followups else answer.response
        self._think(now)
        return True

    def _think(self, now: float) -> None:
        self._due = now + self._random.uniform(*THINKING_SECONDS)

    @property
    def _told(self) -> str:
        return self._receipt.content if self._receipt else ""

    def _answer(self, moment: str) -> Iterator[str | None]:
        if self._table.offers("Join") and not self._has_joined:
            self._has_joined = True
            yield "Join"
        if moment == "bet":
            yield from self._bet()
        elif moment.startswith("Step"):
            yield from self._play(moment)

    def _bet(self) -> Iterator[str | None]:
        # Once seated they wait for a first bet, or the table could never close or change its kind.
        while self._has_bet and not self._table.offers("Deal"):
            yield None
        self._has_bet = True
        chips = self._table.chips
        yield self._random.choices(chips, CHIP_WEIGHTS[: len(chips)])[0]
        if "Your bet" not in self._told:
            yield chips[0]
        yield "Deal"

    def _play(self, step: str) -> Iterator[str | None]:
        if "Your hand" not in self._told:
            yield "My hand"
        while f"your move for {step.lower()}" not in self._told:
            yield None
        hand = self._told.rpartition("▶")[2]
        move = choose(hand, self._table, is_whim=self._random.random() < WHIMS)
        if self._table.offers(move):
            yield move
        if move == "Double" and "You chose **Double**" not in self._told:
            yield "Hit"


class Guests:
    """They go to every public message in the channel that has a crowd's buttons."""

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, count: int, seed: int | None = None
    ) -> None:
        assert channel.guild
        self._env, self._channel, self._random = env, channel, Random(seed)
        names = islice(cycle(NAMES.split()), count)
        self._members = [channel.guild.add_member(env.create_user(name)) for name in names]
        self._seated: dict[int, list[Guest]] = {}

    async def act(self) -> None:
        """Make the presses that have come due."""
        now = self._env.now().timestamp()
        self._seated = {id: self._seated.get(id) or self._arrive() for id in self._tables()}
        for id, guests in self._seated.items():
            table = self._see(id)
            for guest in guests:
                if table and await guest.look(table, now):
                    table = self._see(id)

    def _arrive(self) -> list[Guest]:
        return [Guest(member, self._random) for member in self._members]

    def _tables(self) -> list[int]:
        return [id for id in self._env.backend.messages.get(self._channel.id, {}) if self._see(id)]

    def _see(self, id: int) -> Sight | None:
        stored = self._env.backend.messages[self._channel.id].get(id)
        if not stored or stored.is_ephemeral or not stored.components:
            return None
        sight = Sight.of(ResponseMessage(self._env, stored))
        return sight if sight.is_for_a_crowd else None
