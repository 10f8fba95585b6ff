"""Hints, tips, the strategy chart, and the parts of a question on it."""

from collections.abc import Sequence
from itertools import product

from bot.chat.screen import ActionRow, Screen, joined, page
from bot.chat.table import hands
from bot.chat.table.board import PLAYER, Row, board, dealer_row
from bot.chat.table.hands import Faces
from bot.chat.table.scene import label
from bot.engine import Card, Decision, Message, Move, Rules, Text
from bot.engine.cards import POINTS
from bot.text import words
from cogs.coach import reasons
from cogs.coach.advice import Advice
from cogs.coach.habits import pair_of
from cogs.coach.tips import Slip

CHART_ROUTE = "strategy"
TABLES = {"hard": Message("Hard"), "soft": Message("Soft"), "pair": Message("Pairs")}
_SOFT_17 = {True: Message("Dealer hits soft 17"), False: Message("Dealer stands on soft 17")}
_AFTER_SPLIT = {True: Message("Double after split"), False: Message("No double after split")}
_SURRENDER = {
    "none": Message("No surrender"),
    "late": Message("Late surrender"),
    "early": Message("Early surrender"),
}


def facing(cards: Sequence[Card], total: Text, up: Card, faces: Faces) -> Message:
    shown = {"cards": hands.spread(cards, faces), "up": hands.spread([up], faces)}
    return Message("{cards} {total} against {up}", total=total, **shown)


def question_board(
    cards: Sequence[Card], up: Card, faces: Faces, *, has_hole_card: bool = True
) -> str:
    return board([dealer_row([up], has_hole_card=has_hole_card), Row(PLAYER, cards)], faces)


def hint(advice: Advice, faces: Faces) -> Screen:
    decision, values, fine_point = advice.decision, advice.values, reasons.fine_point(advice)
    ranked = sorted(values, key=lambda move: -values[move])
    lines: list[Text] = [
        facing(decision.cards, _hand(decision), decision.up, faces),
        reasons.reason(advice),
        "",
        Message("Average result, in {currency}:"),
        *(f"**{label(m)}** {words.signed(round(values[m] * decision.bet))}" for m in ranked),
    ]
    title = Message("Best move: {move}", move=label(advice.chart))
    if fine_point:
        title = Message("Chart's move: {move}", move=label(advice.chart))
        lines += ["", fine_point]
    footer = Message("Hinted moves stay off the skill board.")
    return page(title, lines, footer=footer)


def tip(slip: Slip) -> list[Text]:
    """Name a mistake in one line. `/history` gives the reason."""
    decision = slip.decision
    is_pair = Move.SPLIT in decision.moves
    verdict = Message(
        "💡 {hand} against {up}: **{chart}** beats {made}.",
        hand="-".join(map(hands.rank, decision.cards)) if is_pair else _hand(decision),
        up=hands.rank(decision.up),
        chart=label(slip.chart),
        made=label(slip.made),
    )
    return [verdict]


def _hand(decision: Decision) -> Text:
    """Name a hand as the chart does, so that advice for a pair is not taken for its total."""
    if Move.SPLIT in decision.moves:
        return pair_of(POINTS[decision.cards[0][0]])
    return hands.count(decision.cards, from_split=decision.hands > 1)


def chart_rules(rules: Rules) -> list[Message]:
    """Word the rules that can change an answer, apart from surrender."""
    decks = Message("One deck", "{count} decks", count=rules.decks)
    worded = [decks, _SOFT_17[rules.dealer_hits_soft_17], _AFTER_SPLIT[rules.double_after_split]]
    if not rules.has_hole_card:
        worded.append(Message("No hole card"))
    if rules.double_on != "any":
        worded.append(Message("Double on {totals} only", totals=rules.double_on))
    if rules.split_aces == "resplit":
        worded.append(Message("Resplit aces"))
    return worded


def caption(rules: Rules) -> str:
    return joined([*chart_rules(rules), _SURRENDER[rules.surrender]], " · ")


def chart_words() -> dict[str, str]:
    """The words in the strategy picture, by the keys that it asks for."""
    found: dict[str, Text] = {"up": Message("Dealer’s up card"), **TABLES, "A": Message("Aces")}
    found |= {rank: Message("{rank}s", rank=hands.rank(rank)) for rank in "23456789T"}
    for move, fallback in product(Move, repeat=2):
        either = Message("{move}, else {fallback}", move=label(move), fallback=label(fallback))
        found[f"{move}/{fallback}"] = label(move) if move is fallback else either
    return {key: str(text) for key, text in found.items()}


def strategy(book: str, rules: Rules, chart: bytes, row: ActionRow) -> Screen:
    """Show the chart outside an embed, where a tall picture is drawn smaller."""
    heading = Message(
        "**Basic strategy: {book}.** Find your hand on the left.",
        book=book,
    )
    never_insure = Message("Decline insurance and even money: both lose on average.")
    lines = [heading] if rules.insurance == "none" else [heading, never_insure]
    return Screen(text=joined(lines), rows=[row], file=("strategy.png", chart))
