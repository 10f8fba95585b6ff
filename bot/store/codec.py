"""Between a round's live classes and their stored forms."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import msgspec

from bot.engine import Box, Hand, Move, Outcome, Play, Rules, Shoe
from bot.engine.wagers import on_the_side
from bot.rounds.record import Deal, Made, Note, Record
from bot.store import format1, forms


def text_of(form: forms.Form) -> str:
    return msgspec.json.encode(form).decode()


def encode_round(record: Record) -> str:
    round = forms.Round(
        deal=encode_deal(record.deal),
        boxes=[_encode_box(number, box) for number, box in record.boxes.items()],
        dealer=" ".join(record.dealer),
        moves=encode_moves(record.moves),
        rules=encode_rules(record.rules),
        purse=record.purse,
        is_crowd=record.is_crowd,
    )
    return text_of(round)


def decode_round(
    id: int, guild: int, season: int, at: int, channel: int | None, text: str
) -> Record:
    """From a row of `rounds`."""
    is_old = format1.is_format_1(text)
    round = format1.round(text) if is_old else msgspec.json.decode(text, type=forms.Round)
    return Record(
        id,
        guild,
        season,
        at,
        channel,
        rules=decode_rules(round.rules),
        deal=decode_deal(round.deal),
        boxes={box.box: _decode_box(box) for box in round.boxes},
        dealer=tuple(round.dealer.split()),
        moves=decode_moves(round.moves),
        purse=round.purse,
        is_crowd=round.is_crowd,
    )


def _encode_box(number: int, box: Box) -> forms.Box:
    hands = [forms.Hand(" ".join(h.cards), h.stake, str(h.outcome), h.net) for h in box.hands]
    side_bets = [forms.SideBet(w.name, w.stake, w.net, w.prize) for w in box.side_bets]
    return forms.Box(
        number, box.player, box.bet, hands, box.insurance, box.insurance_net, side_bets
    )


def _decode_box(box: forms.Box) -> Box:
    hands = tuple(
        Hand(tuple(h.cards.split()), h.stake, Outcome(h.outcome), h.net) for h in box.hands
    )
    side_bets = tuple(on_the_side(w.name, w.stake, w.net, w.prize) for w in box.side_bets)
    return Box(box.player, box.bet, hands, box.insurance, box.insurance_net, side_bets)


@lru_cache(maxsize=256)
def encode_rules(rules: Rules) -> forms.Options:
    options = asdict(rules).items()
    return {name: value for name, value in options if forms.USUAL_OPTIONS.get(name) != value}


def decode_rules(options: forms.Options) -> Rules:
    return _rules(**options)


@lru_cache(maxsize=256)
def _rules(**options: Any) -> Rules:
    """Cached, so that all the tables with the same rules share one object."""
    return Rules(**forms.USUAL_OPTIONS | options)  # type: ignore[arg-type]


def encode_deal(deal: Deal) -> forms.Deal:
    shoe = deal.shoe
    return forms.Deal(shoe.secret.hex(), shoe.salt, shoe.decks, deal.start, deal.announced)


def decode_deal(deal: forms.Deal) -> Deal:
    return Deal(Shoe(bytes.fromhex(deal.secret), deal.salt, deal.decks), deal.start, deal.announced)


def encode_moves(moves: Iterable[Made]) -> list[forms.Move]:
    return [
        forms.Move(play.box, play.move.value, funds, play.insurance, note.value)
        for play, funds, note in moves
    ]


def decode_moves(moves: Iterable[forms.Move]) -> tuple[Made, ...]:
    return tuple(Made(Play(m.box, Move(m.move), m.insurance), m.funds, Note(m.note)) for m in moves)
