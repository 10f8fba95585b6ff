"""Between a round's live classes and their stored forms."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import msgspec

from bot.engine import Box, Hand, Move, Outcome, Play, Rules, Shoe
from bot.engine.wagers import on_the_side
from bot.rounds import format1, forms
from bot.rounds.record import Deal, Made, Note, Record


def text_of(form: forms.Form) -> str:
    return msgspec.json.encode(form).decode()


def encode_round(record: Record) -> str:
    round = forms.Round(
        deal=encode_deal(record.deal),
        boxes=[_encode_box(number, box) for number, box in record.boxes.items()],
        dealer=" ".join(record.dealer),
        moves=[
            forms.Move(p.box, p.move, funds, p.insurance, int(note))
            for p, funds, note in record.moves
        ],
        rules=encode_rules(record.rules),
        purse=record.purse,
        is_crowd=record.is_crowd,
    )
    return text_of(round)


def decode_round(
    id: int, guild: int, season: int, at: int, channel: int | None, text: str
) -> Record:
    """Read a row of `rounds`."""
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
        moves=tuple(map(_decode_move, round.moves)),
        purse=round.purse,
        is_crowd=round.is_crowd,
    )


def _decode_move(move: forms.Move) -> Made:
    return Made(Play(move.box, Move(move.move), move.insurance), move.funds, Note(move.note))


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
    """Make rules once, so that all the tables that have them share one object."""
    return Rules(**forms.USUAL_OPTIONS | options)  # type: ignore[arg-type]


def encode_deal(deal: Deal) -> forms.Deal:
    shoe = deal.shoe
    return forms.Deal(
        shoe.secret.hex(), shoe.salt, shoe.decks, deal.start, deal.announced, deal.lasting
    )


def decode_deal(deal: forms.Deal) -> Deal:
    shoe = Shoe(bytes.fromhex(deal.secret), deal.salt, deal.decks)
    return Deal(shoe, deal.start, deal.announced, deal.lasting)
