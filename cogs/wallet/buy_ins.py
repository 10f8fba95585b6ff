"""Who may play others for chips, and for how many. It moves chips as a gift does."""

from bot.casino.days import DAY
from bot.chat.visit import Visit
from bot.engine import CHIP, Refusal
from bot.text.amounts import Bounds, read_amount
from cogs.wallet.settings import has_member_contests


def read(visit: Visit, typed: str | None, bounds: Bounds) -> int:
    """Read a buy-in that one member may win from another."""
    stake = read_amount(typed, bounds, visit.casino.chip_name) if typed else 0
    if stake:
        _check_may_gift(visit)
    if stake > visit.casino.gift_cap * CHIP:
        raise Refusal(
            "The gift cap is {cap:,} a day. Play for less.",
            cap=visit.casino.gift_cap,
        )
    return stake


def _check_may_gift(visit: Visit) -> None:
    """Refuse someone who could not make a gift, as a member's contest moves chips like one."""
    if not has_member_contests(visit.casino):
        raise Refusal("Stakes are off here. Use `/duel` without one.")
    if not visit.casino.gift_cap:
        raise Refusal("Gifts are off here, so you can only play each other for free.")
    made_at = visit.reply.interaction.user.created_at.timestamp()
    old_enough = made_at + visit.casino.gift_age_days * DAY
    if visit.now < old_enough:
        raise Refusal(
            "Your account is too new to play others for {currency}. Try {at:from_now}.",
            at=old_enough,
        )


def check_may_pay(visit: Visit, buy_in: int, *, capped: bool) -> None:
    """Refuse a buy-in that cannot be paid, sooner and more plainly than the database would."""
    if buy_in and capped:
        _check_may_gift(visit)
    if visit.player.balance < buy_in:
        raise Refusal(
            "That costs {price:chips}, and you have {wallet:chips}. `/daily` gives more.",
            price=buy_in,
            wallet=visit.player.balance,
        )
