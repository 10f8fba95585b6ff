"""A wallet, and chips arriving in it."""

from bot.casino import Casino
from bot.casino.ledger import Reason
from bot.casino.players import Player
from bot.chat.screen import joined
from bot.engine import Message, Text
from bot.text import words
from cogs.wallet import rules
from cogs.wallet.store import Claim


def balance(casino: Casino, player: Player, now: float) -> Text:
    chips = words.chips(casino, player.balance)
    text = Message("You have {chips}.", chips=chips)
    if staked := player.staked:
        text = Message(
            "You have {chips}, and {staked:chips} more in play.", chips=chips, staked=staked
        )
    if rules.is_waiting(casino, player, now) and player.break_until <= now:
        return joined([text, Message("Today's `/daily` is waiting.")], " ")
    return text


def claimed(casino: Casino, claim: Claim, now: float) -> Text:
    player, streak = claim.player, rules.streak_of(claim.player)
    values = {"chips": words.chips(casino, claim.amount), "wallet": player.balance}
    if claim.reason is Reason.TOP_UP:
        return Message("Top-up: {chips}. You have {wallet:chips}.", **values)
    saved = Message("Your streak survives one missed day a week.")
    paid = Message(
        "Day {day} of your streak: {chips}. You have {wallet:chips}.", day=streak.length, **values
    )
    lines = [paid, _come_back(casino, streak.length + 1, now)]
    return joined([saved, *lines] if streak.was_just_saved else lines)


def _come_back(casino: Casino, streak: int, now: float) -> Message:
    values = {"midnight": casino.day(now).ends, "amount": casino.daily(streak)}
    return Message("Come back {midnight:from_now} for {amount:chips}.", **values)


def gift(casino: Casino, giver: Player, taker: Player, amount: int) -> Message:
    names = {"giver": words.name(giver.name), "taker": words.name(taker.name)}
    return Message("{giver} gave {taker} {chips}.", **names, chips=words.chips(casino, amount))
