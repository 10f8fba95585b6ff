"""A settled round, written out in full so that no later change to the engine rewrites it."""

from dataclasses import astuple
from enum import IntFlag, auto
from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from bot.engine import Bet, Box, Card, Hand, Move, Outcome, Play, Rules, Shoe


class Note(IntFlag):
    """The circumstances of a move, which the coach takes into account."""

    HINTED = auto()
    TIMED_OUT = auto()
    CLOSED = auto()
    """The table was closed under the player."""


class Made(NamedTuple):
    play: Play
    funds: int
    """What the player could still stake, up to the box's bet: enough to tell what was legal."""
    note: Note


class Deal(NamedTuple):
    """Where a round's cards came from."""

    shoe: Shoe
    start: int
    announced: bool
    """Whether the secret's hash had been shown before the bet that salted it."""


class Record(NamedTuple):
    id: int
    guild: int
    season: int
    at: int
    channel: int | None
    """None for a solo round."""
    rules: Rules
    deal: Deal
    boxes: dict[int, Box]
    dealer: tuple[Card, ...]
    moves: tuple[Made, ...]

    @property
    def bets(self) -> dict[int, Bet]:
        return {number: Bet(box.player, box.bet) for number, box in self.boxes.items()}

    def boxes_of(self, player: int) -> dict[int, Box]:
        return {number: box for number, box in self.boxes.items() if box.player == player}

    def net_of(self, player: int) -> int:
        return sum(box.net for box in self.boxes.values() if box.player == player)

    def encode(self) -> str:
        boxes = [
            [
                *(number, box.player, box.bet, box.insurance, box.insurance_net),
                [[" ".join(hand.cards), *hand[1:]] for hand in box.hands],
            ]
            for number, box in self.boxes.items()
        ]
        parts = encode_rules(self.rules), encode_deal(self.deal), boxes, " ".join(self.dealer)
        return orjson.dumps([*parts, encode_moves(self.moves)]).decode()

    @classmethod
    def decode(
        cls, id: int, guild: int, season: int, at: int, channel: int | None, text: str
    ) -> "Record":
        rules, deal, boxes, dealer, moves = orjson.loads(text)
        return cls(
            *(id, guild, season, at, channel),
            decode_rules(*rules),
            decode_deal(deal),
            {
                number: Box(player, bet, tuple(_hand(*hand) for hand in hands), insurance, net)
                for number, player, bet, insurance, net, hands in boxes
            },
            tuple(dealer.split()),
            decode_moves(moves),
        )


def _hand(cards: str, stake: int, outcome: str, net: int) -> Hand:
    return Hand(tuple(cards.split()), stake, Outcome(outcome), net)


@lru_cache(maxsize=256)
def encode_rules(rules: Rules) -> tuple[Any, ...]:
    return astuple(rules)


@lru_cache(maxsize=256)
def decode_rules(*fields: Any) -> Rules:
    return Rules(*fields)


def encode_deal(deal: Deal) -> list[Any]:
    return [deal.shoe.secret.hex(), deal.shoe.salt, deal.shoe.decks, deal.start, deal.announced]


def decode_deal(fields: list[Any]) -> Deal:
    secret, salt, decks, start, announced = fields
    return Deal(Shoe(bytes.fromhex(secret), salt, decks), start, announced)


def encode_moves(moves: tuple[Made, ...]) -> list[Any]:
    return [[*play, funds, int(note)] for play, funds, note in moves]


def decode_moves(moves: list[Any]) -> tuple[Made, ...]:
    return tuple(
        Made(Play(box, Move(move), insurance), funds, Note(note))
        for box, move, insurance, funds, note in moves
    )
