"""Hints and the strategy chart."""

from collections.abc import Mapping

from bot.casino import Casino
from bot.engine import Decision, Move, Rules, signed
from bot.views import hands, words
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import Screen, page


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
