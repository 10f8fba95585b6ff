"""The proof that `/verify` prints, and its check. docs/fairness.md describes both."""

from dataclasses import asdict
from typing import Any

from bot.casino.books import rules_of
from bot.engine import Move, Play, Refusal, Shoe, commitment, figure, read_cards
from bot.rounds.record import Record
from bot.rounds.script import field, in_chips, play_script, result_of


def proof_of(record: Record) -> dict[str, Any]:
    """A scripted round with its result, and all that is needed to shuffle its shoe again."""
    shoe, start, _ = record.deal
    hands = [hand for box in record.boxes.values() for hand in box.hands]
    dealt = len(record.dealer) + sum(len(hand.cards) for hand in hands)
    plays = [made.play for made in record.moves]
    return {
        "id": str(record.id),
        "hash": commitment(shoe.secret),
        "secret": shoe.secret.hex(),
        "salt": shoe.salt,
        "start": start,
        "cards": " ".join(shoe[start + n] for n in range(dealt)),
        "options": asdict(record.rules),
        "bets": [in_chips(box.bet) for box in record.boxes.values()],
        "side_bets": [
            {wager.name: in_chips(wager.stake) for wager in box.side_bets}
            for box in record.boxes.values()
        ],
        "moves": [" ".join(_word(p) for p in plays if p.box == box) for box in record.boxes],
    } | result_of(record.boxes, record.dealer)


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
        raise Refusal(f"No round starts at card {start} of a shoe of {shoe.size}.")
    for place, card in enumerate(read_cards(field(proof, "cards", str))):
        if card != (due := shoe[start + place]):
            raise Refusal(f"Card {place + 1} is given as {card}, but the shuffle deals {due}.")
    for name, due_result in play_script(proof).items():
        if proof.get(name) != due_result:
            raise Refusal(f'"{name}" should be {due_result} for those cards and moves.')
