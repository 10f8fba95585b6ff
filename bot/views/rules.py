"""A server's rules and settings in plain words."""

from bot.casino import LIMITS, LONGEST_STREAK, Casino
from bot.casino.books import rules_of
from bot.engine import CHIP, Rules, figure
from bot.engine.rules import OPTIONS
from bot.views import words
from bot.views.screen import Colour, Screen, page

COUNTERS = "⚠️ Players who count cards can beat a lasting shoe."


def rules(casino: Casino, channel: int, edge: float, parent: int = 0) -> Screen:
    lines = [*_in_words(casino, casino.rules_in(channel, parent)), "", _edge(edge)]
    return page(f"Rules here: {casino.book_in(channel, parent)}", lines)


def rules_changed(old: Rules, new: Rules, book: str, edges: tuple[float, float]) -> Screen:
    before, after = edges
    lines = [
        f"`{name}`: {_value(old, name)} → **{_value(new, name)}**"
        if getattr(old, name) != getattr(new, name)
        else f"`{name}`: {_value(new, name)}"
        for name in OPTIONS
    ]
    if old == new:
        lines += ["", _edge(after)]
    else:
        lines += ["", f"House edge: {before:.2%} → **{after:.2%}**, from the next round on."]
    if after < 0:
        lines.append("⚠️ **Players have the advantage.** Good play gains chips in the long run.")
    return page(f"Rule book: {book}", lines, colour=Colour.WARNING if after < 0 else Colour.FELT)


def _value(rules: Rules, option: str) -> str:
    return str(getattr(rules, option)).lower().replace("_", "\\_")


def _edge(edge: float) -> str:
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
    even_money = " A blackjack may take **even money**." if rules.blackjack_pays == "3:2" else ""
    insured = "any hand" if rules.insurance == "any" else "a blackjack"
    surrender = "**Surrender** half your bet as your first move"
    return [
        "Beat the dealer's total without going over 21. An ace is 11 (*soft*) or 1.",
        f"- {words.count(rules.decks, 'deck')}, {shoe}.",
        f"- Bet {rules.min_bet:,} to {rules.max_bet:,} on {boxes}.",
        f"- **Blackjack** pays {rules.blackjack_pays}, a win 1:1. A tie returns your bet.",
        f"- The dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17, "
        "and checks for blackjack under an ace or a ten.",
        f"- **Double** on any two cards, {after_split}.",
        f"- **Split** {pairs}, to {rules.max_hands} hands. Split aces {aces}."
        if rules.max_hands > 1
        else "- No splitting.",
        f"- Against an ace, **insure** {insured} for up to half its bet. It pays 2:1.{even_money}"
        if rules.insurance != "none"
        else "- No insurance.",
        {
            "none": "- No surrender.",
            "late": f"- {surrender}, after the dealer's check.",
            "early": f"- {surrender}, even before the dealer's check.",
        }[rules.surrender],
        f"- You have {casino.turn_seconds} seconds to move, or {casino.solo_seconds} solo.",
    ]


def settings(casino: Casino) -> Screen:
    gifts = f"{casino.gift_cap:,} a day, from accounts {casino.gift_age_days} days old or more"
    daily = f"{casino.daily_chips:,}, rising to {figure(casino.daily(LONGEST_STREAK))}"
    own_books = ", ".join(f"<#{channel}> {book}" for channel, book in casino.channel_books.items())
    lines = [
        f"**Season** {casino.season}",
        f"**Book** {casino.book}" + (f"; {own_books}" if own_books else ""),
        f"**Options** {', '.join(_changed_options(casino)) or 'as in the book'}",
        f"**Limits** {casino.rules.min_bet:,} to {casino.rules.max_bet:,}",
        f"**Timers** betting {casino.betting_seconds} s, turn {casino.turn_seconds} s, "
        f"solo {casino.solo_seconds} s",
        f"**Shoe** lasts until three quarters are dealt\n{COUNTERS}"
        if casino.lasting_shoe
        else "**Shoe** fresh for every round",
        f"**Start** {words.chips(casino, casino.starting_chips * CHIP)}",
        f"**Daily** {daily if casino.daily_chips else 'off'}",
        f"**Gifts** {gifts if casino.gift_cap else 'off'}",
        f"**Hints** {'on' if casino.hints else 'off'}",
        f"**Channels** {' '.join(f'<#{channel}>' for channel in casino.channels) or 'all'}",
        f"**Roles** {' '.join(f'<@&{role}>' for role in casino.roles) or 'everyone'}",
    ]
    return page("Casino settings", lines)


def _changed_options(casino: Casino) -> list[str]:
    """Where the server departs from its book, apart from the limits."""
    printed = rules_of(casino.book)
    return [
        f"`{name}`: {_value(casino.rules, name)}"
        for name in OPTIONS
        if name not in LIMITS and getattr(casino.rules, name) != getattr(printed, name)
    ]


def help(casino: Casino) -> Screen:
    return page(
        "Holecard",
        [
            f"Blackjack for fun. You start with {words.chips(casino, casino.starting_chips * CHIP)}"
            ", which cannot be bought or cashed out.",
            "### Play",
            "`/blackjack` deals you a hand now. Bet `100`, `1.5k`, `half` or `all`.",
            "`/bet` seats you at this channel's table, and `/table` shows it.",
            "`/rules` explains the game, and `/strategy` how to play it well.",
            "### Chips",
            "`/balance` · `/daily` for free chips · `/give` to a friend",
            "### Records",
            "`/leaderboard` · `/stats` · `/history`",
            "### Trust",
            "`/fair` and `/verify` let you check the shuffle.",
            "`/break` shuts you out for a while. `/privacy` downloads or erases your data.",
            "### For server managers",
            "`/casino settings` shows all that you can change.",
        ],
    )
