"""A wallet, and chips arriving in it."""

from bot.casino import LONGEST_STREAK, Casino, dailies
from bot.engine import Message, figure
from bot.store.ledger import Reason
from bot.store.players import Player
from bot.store.wallets import Claim
from bot.views import words


def balance(casino: Casino, player: Player, now: float) -> str:
    text = f"You have {words.chips(casino, player.balance)}"
    if player.staked:
        text += f", and {figure(player.staked)} more on the tables"
    waiting = dailies.is_waiting(casino, player, now) and player.break_until <= now
    return f"{text}. Today's `/daily` is waiting." if waiting else f"{text}."


def claimed(casino: Casino, claim: Claim, now: float) -> str:
    player, got = claim.player, words.chips(casino, claim.amount)
    if claim.reason is Reason.TOP_UP:
        return f"Here is a top-up of {got}. You have {figure(player.balance)}."
    streak = f"Day {player.daily_streak} of your streak"
    best = " (the most)" if player.daily_streak + 1 >= LONGEST_STREAK else ""
    receipt = (
        f"{streak}: {got}. You have {figure(player.balance)}.\n"
        f"Come back {words.when(casino.day(now).ends)} for "
        f"{figure(casino.daily(player.daily_streak + 1))}{best}."
    )
    if dailies.streak_of(player).was_just_saved:
        return Message(
            "You missed yesterday, but a streak survives one missed day a week.\n{receipt}",
            receipt=receipt,
        )
    return receipt


def gift(casino: Casino, giver: Player, taker: Player, amount: int) -> str:
    return f"{words.name(giver.name)} gave {words.name(taker.name)} {words.chips(casino, amount)}."
