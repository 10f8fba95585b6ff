"""What staff are shown, and what owners are shown of them."""

from collections.abc import Sequence

from bot.casino import Casino
from bot.engine import Message
from bot.store.players import Player
from bot.views import words
from bot.views.screen import Screen, page

HISTORY_ROUTE = "staff-history"


def settings(casino: Casino, missing: Sequence[str]) -> Screen:
    """`missing` is what the bot lacks in the log channel."""
    lines = [Message("There is no staff role. `/casino staff role:` picks one.")]
    if casino.staff_role:
        lines = [
            Message(
                "<@&{role}> may host, and use `/staff` to close tables, look up players and read "
                "the log.",
                role=casino.staff_role,
            )
        ]
    lines.append(Message("Each member of staff may hand out {cap:,} a day.", cap=casino.staff_cap))
    if not casino.log_channel:
        return page(Message("Staff"), [*lines, Message("The log is not copied to a channel.")])
    lines.append(Message("The log is copied to <#{channel}>.", channel=casino.log_channel))
    if missing:
        needs = words.listed([f"**{permission}**" for permission in missing])
        lines.append(Message("⚠️ I cannot post there until I have {needs}.", needs=needs))
    return page(Message("Staff"), lines)


def granted(casino: Casino, player: Player, left: int | None) -> Message:
    values = {"name": words.name(player.name), "chips": words.chips(casino, player.balance)}
    if left is None:
        return Message("{name} now has {chips}.", **values)
    return Message(
        "{name} now has {chips}. You may hand out {left:chips} more today.", left=left, **values
    )


def history(player: Player, own: Screen) -> Screen:
    """A page of someone's own `/history`, under their name."""
    assert own.embed
    own.embed.title = None
    return own._replace(text=Message("History of {name}", name=words.name(player.name)))
