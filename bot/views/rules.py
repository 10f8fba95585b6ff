"""A server's rules in plain words."""

from collections.abc import Mapping

from bot.casino import Casino
from bot.engine import CHIP, LARGEST_CROWD, Message, Rules, figure
from bot.engine.side_bets import SIDE_BETS, SideBet
from bot.views import words
from bot.views.screen import Screen, page


def rules(
    casino: Casino,
    channel: int,
    edge: float,
    parent: int = 0,
    side_edges: Mapping[str, float] | None = None,
) -> Screen:
    """`side_edges` has the edge of each side bet that is offered here."""
    lines = [*_in_words(casino, casino.rules_in(channel, parent)), "", edge_in_words(edge)]
    lines += _crowd(casino, casino.kind_in(channel, parent))
    if side_edges:
        lines += [
            "### Side bets",
            "Before the deal, a box may add any of these, each up to its opening bet. "
            "They pay whatever becomes of the hand, and only the best prize counts.",
        ]
        lines += [_side_bet(SIDE_BETS[name], its_edge) for name, its_edge in side_edges.items()]
    return page(f"Rules here: {casino.book_in(channel, parent)}", lines)


def _crowd(casino: Casino, kind: str | None) -> list[str]:
    if kind == "seats":
        return ["This channel's table always has six boxes."]
    return [
        "### The crowd table",
        f"Up to {LARGEST_CROWD:,} players each bet on one box, hold the same two cards from a "
        f"fresh shoe, and choose at once, with {casino.turn_seconds / 2:g} seconds a step. "
        "Those who choose alike draw the same cards.",
        "This channel's table is always a crowd table."
        if kind
        else "`/table` switches this channel between six boxes and a crowd, when no bets are down.",
    ]


def _side_bet(bet: SideBet, edge: float) -> str:
    prizes = ", ".join(f"{prize.name} {prize.pays}:1" for prize in bet.prizes.values())
    return f"- **{bet.label}.** {bet.about}: {prizes}. House edge: {edge:.2%}."


def edge_in_words(edge: float) -> str:
    per_hundred = figure(round(abs(edge) * 100 * CHIP))
    fate = "loses" if edge >= 0 else "gains"
    return f"**House edge: {edge:.2%}.** Perfect play {fate} {per_hundred} per 100 bet."


def _in_words(casino: Casino, rules: Rules) -> list[str]:
    shoe = "shuffled afresh for every round"
    if casino.lasting_shoe:
        shoe = "shuffled when three quarters are dealt (solo: for every round)"
    boxes = "one box" if rules.boxes_per_player == 1 else f"up to {rules.boxes_per_player} boxes"
    after_split = "even after a split" if rules.double_after_split else "but not after a split"
    pairs = "any two cards of one value, such as K and Q"
    if rules.split == "rank":
        pairs = "two cards of one rank (K and K, never K and Q)"
    aces = "get one card each" if rules.split_aces == "one_card" else "play on like any hand"
    even_money = ""
    if rules.blackjack_pays == "3:2":
        even_money = " A blackjack may take **even money**: a sure win at 1:1."
    insured = "any hand" if rules.insurance == "any" else "a blackjack"
    surrender = "**Surrender** gives up the hand for half your bet back, as your first move"
    return [
        "Beat the dealer's total without going over 21. An ace is 11 (*soft*) or 1.",
        Message("J, Q and K are 10. An ace and a ten as your first two cards are a blackjack."),
        f"- {words.count(rules.decks, 'deck')}, {shoe}.",
        f"- Bet {rules.min_bet:,} to {rules.max_bet:,} on {boxes}.",
        f"- **Blackjack** pays {rules.blackjack_pays}, a win 1:1. A tie returns your bet.",
        f"- The dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17, "
        "and checks for blackjack under an ace or a ten.",
        Message("- **Hit** takes another card. **Stand** keeps what you have."),
        Message("- **Double** doubles your bet for one last card.")
        + f" Double on any two cards, {after_split}.",
        Message("- **Split** makes two hands of a pair, for a second bet.")
        + f" Split {pairs}, to {rules.max_hands} hands. Split aces {aces}."
        if rules.max_hands > 1
        else "- No splitting.",
        f"- Against an ace, **insure** {insured} for up to half its bet. "
        f"It pays 2:1 if the dealer has blackjack.{even_money}"
        if rules.insurance != "none"
        else "- No insurance.",
        {
            "none": "- No surrender.",
            "late": f"- {surrender}, after the dealer's check.",
            "early": f"- {surrender}, even before the dealer's check.",
        }[rules.surrender],
        f"- You have {casino.turn_seconds} seconds to move, or {casino.solo_seconds} solo.",
    ]
