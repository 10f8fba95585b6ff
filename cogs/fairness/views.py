"""The hashes of shoes in use and to come, and the proof of a round."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from bot.chat.screen import Colour, Screen, fitted, page
from bot.chat.table import hands
from bot.chat.table.hands import Faces
from bot.engine import Message, Text, commitment
from bot.rounds.proof import Checked
from bot.rounds.record import Record
from bot.tables.table import Hashes

CHECKER = "checker.py"
SEEDS_SHOWN = 6
_SOUND = Message("✅ The secret deals the same round again.")


def fair(seed: str, tables: Iterable[tuple[Text, Hashes]]) -> Screen:
    lines: list[Text] = [
        Message(
            "A secret fixes each shuffle before you bet. Save its hash now, "
            "and compare it with `/verify` afterwards."
        )
    ]
    for name, hashes in tables:
        lines.append(f"### {name}")
        if hashes.live:
            lines.append(Message("Shoe in use: `{hash}`", hash=hashes.live))
        lines.append(Message("Next shoe: `{hash}`", hash=hashes.next))
    lines += ["", _seeds([seed] if seed else [], seed)]
    return page(Message("Check the shuffle"), lines)


def verified(
    record: Record, checked: Checked, seed: str, faces: Faces, more: Sequence[Text] = ()
) -> Screen:
    """Draw a round's proof, with its files. `seed` is the reader's own."""
    proof = f"round-{record.id}.json"

    def lines(faces: Faces) -> list[Text]:
        return [
            f"❌ {checked.fault}" if checked.fault else _SOUND,
            *_steps(record, seed),
            Message("**4. The cards, in order**"),
            hands.spread(checked.cards, faces),
            *_crowd(record, checked),
            *more,
            Message(
                "To check, save both files and run `{command}`.",
                command=f"python {CHECKER} {proof}",
            ),
        ]

    colour = Colour.LOSS if checked.fault else Colour.FELT
    screen = page(Message("Round {id}", id=record.id), [fitted(lines, faces)], colour=colour)
    return screen._replace(file=(proof, checked.proof), more_files=[(CHECKER, _checker())])


def _steps(record: Record, seed: str) -> list[Text]:
    shoe, announced = record.deal.shoe, record.deal.announced
    bet, *seeds = shoe.salt.split(",")
    return [
        Message("**1. The secret's hash**"),
        f"`{commitment(shoe.secret)}`",
        Message("It was shown before the bet.")
        if announced
        else Message("It had not been shown before the bet. `/fair` shows the next."),
        Message("**2. Mixed into the shuffle**"),
        Message("Bet id `{id}`", id=bet),
        _seeds(seeds, seed),
        Message("**3. The secret**"),
        f"`{shoe.secret.hex()}`",
    ]


def _seeds(seeds: list[str], own: str) -> Message:
    if not seeds:
        return Message("No seed. Add yours with `/fair seed:`.")
    if len(seeds) <= SEEDS_SHOWN:
        listed = ", ".join(f"`{seed}`" for seed in seeds)
        return Message("Seed {listed}", "Seeds {listed}", listed=listed, count=len(seeds))
    if own in seeds:
        return Message(
            "The proof lists {seeds:,} seeds, including your `{own}`.",
            seeds=len(seeds),
            own=own,
        )
    return Message("The proof lists {seeds:,} seeds.", seeds=len(seeds))


def _crowd(record: Record, checked: Checked) -> list[Text]:
    if not record.is_crowd:
        return []
    lines: list[Text] = [Message("A crowd of {bets:,} shared them.", bets=checked.bets)]
    if checked.place:
        lines.append(Message("Your bet is number {place:,}.", place=checked.place))
    return lines


@cache
def _checker() -> bytes:
    return (files("data") / CHECKER).read_bytes()
