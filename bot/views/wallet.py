"""A wallet, and chips arriving in it."""

from bot.casino import LONGEST_STREAK, Casino, dailies
from bot.engine import Message
from bot.store.ledger import Reason
from bot.store.players import Player
from bot.store.wallets import Claim
from bot.views import words
from bot.views.screen import joined


def balance(casino: Casino, player: Player, now: float) -> str:
    chips = words.chips(casino, player.balance)
    if player.staked:
        text = Message(
            "You have {chips}, and {staked:chips} more on the tables.",
            chips=chips,
            staked=player.staked,
        )
    else:
        text = Message("You have {chips}.", chips=chips)
    if dailies.is_waiting(casino, player, now) and player.break_until <= now:
        return joined([text, Message("Today's `/daily` is waiting.")], " ")
    return text


def claimed(casino: Casino, claim: Claim, now: float) -> str:
    player, got = claim.player, words.chips(casino, claim.amount)
    if claim.reason is Reason.TOP_UP:
        return Message(
            "Here is a top-up of {chips}. You have {wallet:chips}.",
            chips=got,
            wallet=player.balance,
        )
    lines = [
        Message(
            "Day {day} of your streak: {chips}. You have {wallet:chips}.",
            day=player.daily_streak,
            chips=got,
            wallet=player.balance,
        ),
        _come_back(casino, player.daily_streak + 1, now),
    ]
    if dailies.streak_of(player).was_just_saved:
        lines.insert(
            0, Message("You missed yesterday, but a streak survives one missed day a week.")
        )
    return joined(lines)


def _come_back(casino: Casino, streak: int, now: float) -> Message:
    values = {"midnight": casino.day(now).ends, "amount": casino.daily(streak)}
    if streak >= LONGEST_STREAK:
        return Message("Come back {midnight:from_now} for {amount:chips} (the most).", **values)
    return Message("Come back {midnight:from_now} for {amount:chips}.", **values)


def gift(casino: Casino, giver: Player, taker: Player, amount: int) -> Message:
    return Message(
        "{giver} gave {taker} {chips}.",
        giver=words.name(giver.name),
        taker=words.name(taker.name),
        chips=words.chips(casino, amount),
    )
