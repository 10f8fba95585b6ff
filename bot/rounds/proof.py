"""The proof that `/verify` attaches, and its check. docs/fairness.md describes both."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

import orjson

from bot.casino.books import rules_of
from bot.engine import Card, Message, Move, Play, Refusal, Shoe, commitment, figure, read_cards
from bot.rounds.record import Record
from bot.rounds.script import field, in_chips, play_script, result_of


class Checked(NamedTuple):
    """A round's proof, and what one reader is told of it."""

    proof: bytes
    fault: Message | None
    cards: list[Card]
    bets: int
    place: int | None
    """Which of the proof's bets is the reader's first, counting from 1."""


def checked(record: Record, reader: int) -> Checked:
    proof, fault = proof_of(record), None
    try:
        check(proof)
    except Refusal as refusal:
        fault = refusal.message
    players = [box.player for box in record.boxes.values()]
    place = players.index(reader) + 1 if reader in players else None
    return Checked(orjson.dumps(proof), fault, proof["cards"].split(), len(players), place)


def proof_of(record: Record) -> dict[str, Any]:
    """Write a round as a script, with its result and all that shuffles its shoe again."""
    shoe, start = record.deal.shoe, record.deal.start
    moves: dict[int, list[str]] = {number: [] for number in record.boxes}
    for made in record.moves:
        moves[made.play.box].append(_word(made.play))
    return {
        "id": str(record.id),
        "hash": commitment(shoe.secret),
        "secret": shoe.secret.hex(),
        "salt": shoe.salt,
        "start": start,
        "cards": " ".join(shoe[start + n] for n in range(_cards_dealt(record))),
        "mode": "crowd" if record.is_crowd else "seats",
        "options": asdict(record.rules),
        "bets": [in_chips(box.bet) for box in record.boxes.values()],
        "side_bets": [
            {wager.name: in_chips(wager.stake) for wager in box.side_bets}
            for box in record.boxes.values()
        ],
        "moves": [" ".join(words) for words in moves.values()],
    } | result_of(record.boxes, record.dealer)


def _cards_dealt(record: Record) -> int:
    if not record.is_crowd:
        hands = [hand for box in record.boxes.values() for hand in box.hands]
        return len(record.dealer) + sum(len(hand.cards) for hand in hands)
    round = record.dealt_again()  # a crowd shares cards, so its hands cannot be added up
    with suppress(Refusal):  # `check` meets the same fault, and names it
        for made in record.moves:
            round.play(*made.play)
    return round.position - record.deal.start


def _word(play: Play) -> str:
    return (
        f"insure:{figure(play.insurance, grouped=False)}" if play.move is Move.INSURE else play.move
    )


def check(proof: dict[str, Any]) -> None:
    """Deal a round again from its secret, and refuse it if anything differs."""
    try:
        secret = bytes.fromhex(field(proof, "secret", str))
    except ValueError:
        raise Refusal("The secret is not hexadecimal.") from None
    if commitment(secret) != field(proof, "hash", str).lower():
        raise Refusal("The secret does not have the hash that was published.")
    salt, start = field(proof, "salt", str), field(proof, "start", int)
    if not salt.isascii():
        raise Refusal("The salt holds characters that no seed can have.")
    if start == 0 and salt.split(",")[0] != field(proof, "id", str):
        raise Refusal("The salt does not begin with the id of the round's last bet.")
    shoe = Shoe(secret, salt, rules_of("classic", field(proof, "options", dict)).decks)
    if not 0 <= start < shoe.size:
        raise Refusal(
            "No round starts at card {start} of a shoe of {size}.", start=start, size=shoe.size
        )
    if start and field(proof, "mode", str, "seats").strip().lower() == "crowd":  # rule 30
        raise Refusal("A crowd round has a fresh shoe, so it starts at card 0.")
    for place, card in enumerate(read_cards(field(proof, "cards", str))):
        if card != (due := shoe[start + place]):
            raise Refusal(
                "Card {place} is given as {card}, but the shuffle deals {due}.",
                place=place + 1,
                card=card,
                due=due,
            )
    for name, due_result in play_script(proof).items():
        _check_result(name, proof.get(name), due_result)


def _check_result(name: str, given: object, due: object) -> None:
    """Refuse a wrong result. Of a list, which may be long, name only the first wrong item."""
    if given == due:
        return
    if not isinstance(due, list):
        raise Refusal('"{name}" should be {due} for those cards and moves.', name=name, due=due)
    if not isinstance(given, list) or len(given) != len(due):
        raise Refusal('"{name}" should be a list with one item for each bet.', name=name)
    place = next(place for place, item in enumerate(due) if item != given[place])
    raise Refusal(
        '"{name}" should be {due} for bet {place:,}, with those cards and moves.',
        name=name,
        due=due[place],
        place=place + 1,
    )
