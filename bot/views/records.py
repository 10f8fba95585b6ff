"""A player's past rounds and ledger."""

from collections.abc import Sequence

from bot.coach.review import Explained
from bot.engine import Message, Move
from bot.rounds.record import Made, Note, Record
from bot.store.ledger import Entry, Reason
from bot.store.players import Player
from bot.store.rounds import Played
from bot.views import hands, reasons, words
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import ActionRow, Screen, button, fitted, joined, page, pager, route

ROUTE = "history"
ROUNDS_A_PAGE = 3
ENTRIES_A_PAGE = 15
MISTAKES_SHOWN = 3

_REASONS = {
    Reason.START: Message("starting {currency}"),
    Reason.DAILY: Message("daily {currency}"),
    Reason.TOP_UP: Message("top-up"),
    Reason.CHALLENGE: Message("daily challenge"),
    Reason.BET: Message("bet"),
    Reason.DOUBLE: Message("double"),
    Reason.SPLIT: Message("split"),
    Reason.INSURE: Message("insurance"),
    Reason.TAKE_BACK: Message("bet taken back"),
    Reason.RETURN: Message("stake returned"),
    Reason.WIN: Message("winnings"),
    Reason.GRANT: Message("granted by an owner or staff"),
    Reason.TAKE: Message("taken by an owner"),
    Reason.SET: Message("set by an owner"),
    Reason.IMPORT: Message("imported"),
    Reason.SEASON: Message("new season"),
    Reason.PURCHASE: Message("spent in the shop"),
    Reason.SHOP_REFUND: Message("refunded by the shop"),
    Reason.BUY_IN: Message("buy-in"),
    Reason.REFUND: Message("buy-in returned"),
    Reason.PRIZE: Message("prize"),
}
_NOTES = {
    Note.HINTED: Message("hinted"),
    Note.TIMED_OUT: Message("out of time"),
    Note.CLOSED: Message("table closed"),
}


def history(
    player: Player,
    played: Sequence[Played],
    explained: Explained,
    at: int,
    faces: Faces,
    to: str = ROUTE,
) -> Screen:
    """`played` holds one round more than a page if there is another page."""

    def lines(faces: Faces) -> list[str]:
        rounds = [_round(player, each, explained, faces) for each in played[:ROUNDS_A_PAGE]]
        return [line for round in rounds for line in round]

    shown = fitted(lines, faces) or Message("None yet. `/blackjack` deals one.")
    row = _row("rounds", at, len(played) > ROUNDS_A_PAGE, to)
    footer = Message("/verify checks the shuffle of any round.")
    return page(Message("Your rounds"), [shown], row, footer=footer)


def _round(player: Player, played: Played, explained: Explained, faces: Faces) -> list[str]:
    record = played.record
    boxes = record.boxes_of(player.id)
    staked, net = sum(b.stake for b in boxes.values()), sum(b.net for b in boxes.values())
    lines = [
        f"### {words.signed(net)} · {_where(record)} · {words.when(record.at)}",
        Message(
            "Dealer {cards} {total}",
            cards=hands.spread(record.dealer, faces),
            total=hands.dealer_count(record.dealer),
        ),
    ]
    for number, box in boxes.items():
        lines += [
            f"{_hand_name(record, number, place)} {hands.line(box, hand, faces)}"
            for place, hand in enumerate(box.hands, 1)
        ]
        moves = [_move(made) for made in record.moves if made.play.box == number]
        bet = Message("Bet {bet:chips}", bet=box.bet)
        lines += [joined([bet, *moves], ", "), *hands.asides(box)]
    worst = sorted(played.mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_SHOWN]
    for place, better, cost in sorted(worst):
        made, advice = record.moves[place].play.move, explained[record.id, place]
        if not advice.cost(made):  # format 1 graded against the exact cards, not the chart
            continue
        lines.append(f"⚠️ {_mistake(record, place, better, cost)}")
        if better is advice.chart:
            lines.append(reasons.reason(advice, made))
    flow = Message(
        "Staked {staked:chips}, back {back:chips}, left {left:chips}",
        staked=staked,
        back=staked + net,
        left=played.worth,
    )
    return [*lines, flow, Message("Round `{id}`", id=record.id)]


def _where(record: Record) -> str:
    if record.is_crowd:
        return Message("crowd")
    return Message("table") if record.channel else Message("solo")


def _hand_name(record: Record, number: int, place: int) -> str:
    """A crowd's boxes are numbered by their players' ids, which are never shown."""
    is_numbered = not record.is_crowd and (record.channel is not None or len(record.boxes) > 1)
    if record.boxes[number].is_split:
        return (
            Message("Box {box}, hand {hand}", box=number, hand=place)
            if is_numbered
            else Message("Hand {hand}", hand=place)
        )
    return Message("Box {box}", box=number) if is_numbered else Message("You")


def _move(made: Made) -> str:
    return joined([label(made.play.move), *(f"({_NOTES[note]})" for note in made.note)], " ")


def _mistake(record: Record, move: int, better: Move, cost: float) -> Message:
    play = record.moves[move].play
    values = {
        "better": label(better),
        "made": label(play.move),
        "place": sum(made.play.box == play.box for made in record.moves[: move + 1]),
        "cost": words.cost(cost),
    }
    if len(record.boxes_of(record.boxes[play.box].player)) > 1:
        return Message(
            "{better} beats {made} at move {place} of box {box}: cost {cost} on average",
            box=play.box,
            **values,
        )
    return Message("{better} beats {made} at move {place}: cost {cost} on average", **values)


def ledger(player: Player, entries: Sequence[Entry], at: int, to: str = ROUTE) -> Screen:
    lines = [
        f"**{words.signed(entry.change)}** {_reason(entry)} · {words.when(entry.at)}"
        for entry in entries[:ENTRIES_A_PAGE]
    ]
    row = _row("ledger", at, len(entries) > ENTRIES_A_PAGE, to)
    footer = Message(
        "Wallet {wallet:chips} · on the tables {staked:chips}",
        wallet=player.balance,
        staked=player.staked,
    )
    return page(
        Message("Where your {currency} went"),
        lines or [Message("Nowhere yet.")],
        row,
        footer=footer,
    )


def _reason(entry: Entry) -> str:
    if entry.reason is not Reason.GIFT:
        return _REASONS[entry.reason]
    if entry.change > 0:
        return Message("gift from {name}", name=words.name(entry.other))
    return Message("gift to {name}", name=words.name(entry.other))


def _row(tab: str, at: int, has_next: bool, to: str) -> ActionRow:
    if tab == "rounds":
        switch = button(Message("Ledger"), route(to, "ledger", 0))
    else:
        switch = button(Message("Rounds"), route(to, "rounds", 0))
    return [*pager(route(to, tab), at, has_next, Message("Newer"), Message("Older")), switch]
