"""The hashes of shoes in use and to come, and the proof of a round."""

import orjson

from bot.engine import commitment
from bot.rounds.proof import proof_of
from bot.rounds.record import Record
from bot.tables import Table
from bot.views import hands
from bot.views.hands import Faces
from bot.views.screen import Colour, Screen, page

LONGEST_PRINTED_PROOF = 2000


def fair(seed: str, solo: Table, shared: Table | None) -> Screen:
    lines = [
        "Each shoe is shuffled by a secret that is fixed before you bet, mixed with your bet's id "
        "and your seed. These are the secrets' hashes."
    ]
    if solo.live_secret:
        lines.append(f"**Your solo shoe in use**\n`{commitment(solo.live_secret)}`")
    lines.append(f"**Your next solo shoe**\n`{commitment(solo.next_secret)}`")
    if shared and shared.live_secret:
        lines.append(f"**This channel's shoe in use**\n`{commitment(shared.live_secret)}`")
    if shared:
        lines.append(f"**This channel's next shoe**\n`{commitment(shared.next_secret)}`")
    lines += [
        f"**Your seed** `{seed}`" if seed else "**Your seed** none. Set one with `/fair seed:`.",
        "After a round, `/verify` reveals its secret. Check that it has the hash you saw.",
    ]
    return page("Check the shuffle", lines)


def verified(record: Record, fault: str | None, faces: Faces) -> Screen:
    proof = proof_of(record)
    text = orjson.dumps(proof).decode()
    cards = proof["cards"].split()
    lines = [
        f"❌ {fault}" if fault else "✅ Dealt again from the secret, the round comes out the same.",
        f"**Cards in the order dealt**\n{hands.spread(cards, faces if len(cards) <= 40 else {})}",
        f"**Hash** `{proof['hash']}`",
        "It was shown before the bet that fixed this shoe."
        if record.deal.announced
        else "This was a first round, so the hash had not been shown before the bet.",
        "To check it yourself, give the attached file to `holecard verify`.",
    ]
    if len(text) <= LONGEST_PRINTED_PROOF:
        lines.append(f"```json\n{text}\n```")
    screen = page(f"Round {record.id}", lines, colour=Colour.LOSS if fault else Colour.FELT)
    return screen._replace(file=(f"round-{record.id}.json", text.encode()))
