"""`/help`."""

from bot.casino import Casino
from bot.engine import CHIP
from bot.views import words
from bot.views.screen import Screen, page


def overview(casino: Casino) -> Screen:
    return page(
        "Holecard",
        [
            f"Blackjack for fun. You start with {words.chips(casino, casino.starting_chips * CHIP)}"
            ", which cannot be bought or cashed out.",
            "### Play",
            "`/blackjack` deals you a hand now. Bet `100`, `1.5k`, `half` or `all`.",
            "`/bet` seats you at this channel's table, and `/table` shows it.",
            "At a crowd table, the whole server plays the same hand at once.",
            "`/tournament start` and `/duel` give everyone the same cards.",
            "`/rules` explains the game, and `/strategy` how to play it well.",
            "### Chips",
            "`/balance` · `/daily` for free chips · `/give` to a friend",
            "### Records",
            "`/leaderboard` · `/stats` · `/history`",
            "### Trust",
            "`/fair` and `/verify` let you check the shuffle.",
            "`/break` shuts you out for a while. `/privacy` downloads or erases your data.",
            "### For server managers",
            "`/casino settings` shows all that you can change. `/staff` is for your helpers.",
        ],
    )
