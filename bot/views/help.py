"""`/help`. It has to fit one phone screen."""

from bot.casino import Casino
from bot.engine import CHIP, Message
from bot.store.players import NOBODY, Player
from bot.views import lesson, words
from bot.views.screen import Screen, Style, button, page, route

TIPS_ROUTE = "tips"

_COMMANDS = (
    Message("**Play**"),
    Message("`/blackjack` deals you a hand now."),
    Message("`/bet` and `/table` play with friends."),
    "`/tournament start` · `/duel`",
    Message("**Learn**"),
    "`/train` · `/challenge` · `/rules` · `/strategy`",
    Message("**Wallet**"),
    Message("`/daily` is free · `/balance` · `/give` · `/shop`"),
    Message("**Records**"),
    "`/leaderboard` · `/stats` · `/history` · `/reminders`",
    Message("**Trust**"),
    Message("`/fair` and `/verify` check the shuffle."),
    Message("`/break` shuts you out · `/privacy`"),
    Message("**Server managers**"),
    "`/casino settings` · `/staff`",
)


def overview(casino: Casino, player: Player) -> Screen:
    welcome = Message(
        "Blackjack for fun. You start with {chips}, which cannot be bought or cashed out.",
        chips=words.chips(casino, casino.starting_chips * CHIP),
    )
    buttons = [button(Message("Learn to play"), lesson.id_of(0), Style.BLUE)]
    if player.id != NOBODY:  # the choice is kept with the wallet
        label = Message("Turn tips off") if player.tips else Message("Turn tips on")
        buttons.append(button(label, route(TIPS_ROUTE, "off" if player.tips else "on")))
    return page("Holecard", [welcome, *_COMMANDS], buttons)


def tips_set(player: Player) -> Message:
    if player.tips:
        return Message("Your solo results will name a mistake, and say why.")
    return Message("Your solo results will name no mistakes. `/history` still has them.")
