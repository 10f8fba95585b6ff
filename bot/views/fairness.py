"""The hashes of shoes in use and to come, and the proof of a round."""

from functools import cache
from importlib.resources import files

from bot.engine import Message, commitment
from bot.rounds.proof import Checked
from bot.rounds.record import Record
from bot.tables import Table
from bot.views import hands
from bot.views.hands import Faces
from bot.views.screen import Colour, Screen, fitted, page

CHECKER = "checker.py"
SEEDS_SHOWN = 6


def fair(seed: str, solo: Table, shared: Table | None) -> Screen:
    shoes = [
        (Message("Your solo shoe in use"), solo.live_secret),
        (Message("Your next solo shoe"), solo.next_secret),
    ]
    if shared:
        shoes.append((Message("This channel's shoe in use"), shared.live_secret))
        shoes.append((Message("This channel's next shoe"), shared.next_secret))
    lines = [
        Message(
            "Each shoe is shuffled by a secret that is fixed before you bet, mixed with your bet's "
            "id and your seed. These are the secrets' hashes. A footer shows the first 32 digits."
        ),
        *(f"**{name}**\n`{commitment(secret)}`" for name, secret in shoes if secret),
        Message("**Your seed** `{seed}`", seed=seed)
        if seed
        else Message("**Your seed** none. Set one with `/fair seed:`."),
        Message("After a round, `/verify` reveals its secret. Check that it has the hash you saw."),
    ]
    return page(Message("Check the shuffle"), lines)


def verified(record: Record, checked: Checked, seed: str, faces: Faces) -> Screen:
    """`seed` is the reader's own."""
    proof = f"round-{record.id}.json"

    def lines(faces: Faces) -> list[str]:
        return [
            _verdict(checked.fault),
            *_steps(record, seed),
            Message("**4. Together they deal these cards, in this order.**"),
            hands.spread(checked.cards, faces),
            *_crowd(record, checked),
            f"### {Message('Check it yourself')}",
            Message("Save both files, and run `{command}`.", command=f"python {CHECKER} {proof}"),
        ]

    colour = Colour.LOSS if checked.fault else Colour.FELT
    screen = page(Message("Round {id}", id=record.id), [fitted(lines, faces)], colour=colour)
    return screen._replace(file=(proof, checked.proof), more_files=[(CHECKER, _checker())])


def _verdict(fault: Message | None) -> str:
    if fault:
        return f"❌ {fault}"
    return Message("✅ Dealt again from the secret, the round comes out the same.")


def _steps(record: Record, seed: str) -> list[str]:
    shoe, _, announced = record.deal
    bet, *seeds = shoe.salt.split(",")
    return [
        Message("**1. The bot fixed a secret, which has this hash.**"),
        f"`{commitment(shoe.secret)}`",
        Message(
            "It was shown before the bet that fixed this shoe. A footer has its first 32 digits."
        )
        if announced
        else Message("This was a first round, so the hash had not been shown before the bet."),
        Message("**2. The last bet's id and the players' seeds were mixed in.**"),
        Message("Bet id `{id}`", id=bet),
        _seeds(seeds, seed),
        Message("**3. The secret is now revealed.**"),
        f"`{shoe.secret.hex()}`",
    ]


def _seeds(seeds: list[str], own: str) -> str:
    if not seeds:
        return Message("Nobody had a seed. Set yours with `/fair seed:`.")
    if len(seeds) <= SEEDS_SHOWN:
        listed = ", ".join(f"`{seed}`" for seed in seeds)
        return Message("Seed {listed}", "Seeds {listed}", listed=listed, count=len(seeds))
    if own in seeds:
        return Message(
            "The proof lists {seeds:,} seeds, and yours, `{own}`, is among them.",
            seeds=len(seeds),
            own=own,
        )
    return Message("The proof lists {seeds:,} seeds.", seeds=len(seeds))


def _crowd(record: Record, checked: Checked) -> list[str]:
    if not record.is_crowd:
        return []
    lines: list[str] = [Message("A crowd of {bets:,} shared them.", bets=checked.bets)]
    if checked.place:
        lines.append(Message("Your bet is number {place:,} in the proof.", place=checked.place))
    return lines


@cache
def _checker() -> bytes:
    return (files("data") / CHECKER).read_bytes()
