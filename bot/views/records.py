"""A player's past rounds and ledger."""

from collections.abc import Sequence

from bot.coach.review import Explained
from bot.engine import Message, figure, signed
from bot.rounds.record import Made, Note, Record
from bot.store.ledger import Entry, Reason
from bot.store.players import Player
from bot.store.rounds import Played
from bot.views import hands, reasons, words
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import ActionRow, Screen, button, fitted, page, pager, route

ROUTE = "history"
ROUNDS_A_PAGE = 3
ENTRIES_A_PAGE = 15
MISTAKES_SHOWN = 3

_REASONS = {
    Reason.START: "starting chips",
    Reason.DAILY: "daily chips",
    Reason.TOP_UP: "top-up",
    Reason.CHALLENGE: "daily challenge",
    Reason.BET: "bet",
    Reason.DOUBLE: "double",
    Reason.SPLIT: "split",
    Reason.INSURE: "insurance",
    Reason.TAKE_BACK: "bet taken back",
    Reason.RETURN: "stake returned",
    Reason.WIN: "winnings",
    Reason.GRANT: "granted by an owner or staff",
    Reason.TAKE: "taken by an owner",
    Reason.SET: "set by an owner",
    Reason.IMPORT: "imported",
    Reason.SEASON: "new season",
    Reason.PURCHASE: Message("spent in the shop"),
    Reason.SHOP_REFUND: Message("refunded by the shop"),
    Reason.BUY_IN: "buy-in",
    Reason.REFUND: "buy-in returned",
    Reason.PRIZE: "prize",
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

    shown = fitted(lines, faces) or "None yet. `/blackjack` deals one."
    row = _row("rounds", at, len(played) > ROUNDS_A_PAGE, "Ledger", to)
    footer = "/verify checks the shuffle of any round."
    return page("Your rounds", [shown], row, footer=footer)


def _round(player: Player, played: Played, explained: Explained, faces: Faces) -> list[str]:
    record = played.record
    boxes = record.boxes_of(player.id)
    staked, net = sum(b.stake for b in boxes.values()), sum(b.net for b in boxes.values())
    lines = [
        f"### {signed(net)} · {_where(record)} · {words.when(record.at)}",
        f"Dealer {hands.spread(record.dealer, faces)} {hands.dealer_count(record.dealer)}",
    ]
    for number, box in boxes.items():
        lines += [
            f"{_hand_name(record, number, place)} {hands.line(box, hand, faces)}"
            for place, hand in enumerate(box.hands, 1)
        ]
        moves = [_move(made) for made in record.moves if made.play.box == number]
        lines += [", ".join([f"Bet {figure(box.bet)}", *moves]), *hands.asides(box)]
    worst = sorted(played.mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_SHOWN]
    for place, better, cost in sorted(worst):
        made, advice = record.moves[place].play.move, explained[record.id, place]
        if not advice.cost(made):  # format 1 graded against the exact cards, not the chart
            continue
        lines.append(
            f"⚠️ {label(better)} beats {label(made).lower()} {_which(record, place)}: "
            f"cost {words.cost(cost)} on average"
        )
        if better is advice.chart:
            lines.append(reasons.reason(advice, made))
    flow = f"Staked {figure(staked)}, back {figure(staked + net)}, left {figure(played.worth)}"
    return [*lines, flow, f"Round `{record.id}`"]


def _where(record: Record) -> str:
    if record.is_crowd:
        return "crowd"
    return "table" if record.channel else "solo"


def _hand_name(record: Record, number: int, place: int) -> str:
    """A crowd's boxes are numbered by their players' ids, which are never shown."""
    is_numbered = not record.is_crowd and (record.channel is not None or len(record.boxes) > 1)
    if record.boxes[number].is_split:
        return f"Box {number}, hand {place}" if is_numbered else f"Hand {place}"
    return f"Box {number}" if is_numbered else "You"


def _move(made: Made) -> str:
    notes = {
        Note.HINTED: " (hinted)",
        Note.TIMED_OUT: " (out of time)",
        Note.CLOSED: " (table closed)",
    }
    return label(made.play.move).lower() + "".join(notes[note] for note in made.note)


def _which(record: Record, move: int) -> str:
    box = record.moves[move].play.box
    place = sum(made.play.box == box for made in record.moves[: move + 1])
    several = len(record.boxes_of(record.boxes[box].player)) > 1
    return f"at move {place} of box {box}" if several else f"at move {place}"


def ledger(player: Player, entries: Sequence[Entry], at: int, to: str = ROUTE) -> Screen:
    lines = [
        f"**{signed(entry.change)}** {_reason(entry)} · {words.when(entry.at)}"
        for entry in entries[:ENTRIES_A_PAGE]
    ]
    row = _row("ledger", at, len(entries) > ENTRIES_A_PAGE, "Rounds", to)
    footer = f"Wallet {figure(player.balance)} · on the tables {figure(player.staked)}"
    return page("Where your chips went", lines or ["Nowhere yet."], row, footer=footer)


def _reason(entry: Entry) -> str:
    if entry.reason is Reason.GIFT:
        return f"gift {'from' if entry.change > 0 else 'to'} {words.name(entry.other)}"
    return _REASONS[entry.reason]


def _row(tab: str, at: int, has_next: bool, other: str, to: str) -> ActionRow:
    switch = button(other, route(to, other.lower(), 0))
    return [*pager(route(to, tab), at, has_next, "Newer", "Older"), switch]
