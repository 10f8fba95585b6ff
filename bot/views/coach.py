"""Hints, the strategy chart and the proof of the shuffle."""

from collections.abc import Mapping

import orjson

from bot.casino import Casino
from bot.engine import Decision, Move, Rules, commitment, signed
from bot.proof import proof_of
from bot.store.records import Record
from bot.tables import Table
from bot.views import hands, words
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import Colour, Screen, page

LONGEST_PRINTED_PROOF = 2000


def hint(casino: Casino, decision: Decision, values: Mapping[Move, float], faces: Faces) -> Screen:
    ranked = sorted(values, key=lambda move: -values[move])
    count = hands.count(decision.cards, from_split=decision.hands > 1)
    lines = [
        f"{hands.spread(decision.cards, faces)} {count}, against "
        f"{hands.spread([decision.up], faces)}",
        f"What each move gains on average, in {words.plain(casino.chip_name)}:",
        *(f"**{label(move)}** {signed(round(values[move] * decision.bet))}" for move in ranked),
    ]
    footer = "From your cards and the up card alone. Hinted moves stay off the skill board."
    return page(f"Best move: {label(ranked[0])}", lines, footer=footer)


def caption(rules: Rules) -> str:
    """The options that shape a chart."""
    return ", ".join(
        [
            words.count(rules.decks, "deck"),
            f"dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
            f"{'' if rules.double_after_split else 'no '}double after split",
            f"{rules.surrender.replace('none', 'no')} surrender",
        ]
    )


def strategy(book: str, chart: bytes) -> Screen:
    """Not in an embed, where a tall picture is drawn smaller."""
    text = f"**Basic strategy: {book}.** Find your hand on the left, the dealer's card on top."
    return Screen(text=text, file=("strategy.png", chart))


def fair(seed: str, solo: Table, shared: Table | None) -> Screen:
    lines = [
        "Each shoe is shuffled by a secret that is fixed before you bet, mixed with your bet's id "
        "and your seed. These are the hashes of the next secrets.",
        f"**Your next solo shoe**\n`{commitment(solo.next_secret)}`",
    ]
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
