"""A player's past rounds, ledger and statistics."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.ledger import WALLET, Entry, Reason
from bot.casino.players import Player
from bot.casino.tallies import Tally
from bot.chat.screen import ActionRow, Screen, button, fitted, joined, page, pager, route
from bot.chat.table import hands
from bot.chat.table.hands import Faces
from bot.chat.table.scene import label
from bot.engine import Message, Move, Text
from bot.engine.message import READER
from bot.rounds.record import Made, Note, Record
from bot.rounds.store import Played
from bot.text import words
from cogs.coach import reasons
from cogs.coach.habits import habit_name
from cogs.coach.review import Explained
from cogs.coach.store import Habit
from cogs.progress import views as progress
from cogs.progress.store import Progress

ROUTE = "history"
ROUNDS_A_PAGE = 3
ENTRIES_A_PAGE = 15
MISTAKES_SHOWN = 3

_TABS = {"rounds": Message("Rounds"), "ledger": Message("Ledger")}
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
    Reason.RETURN: Message("bet returned"),
    Reason.WIN: Message("winnings"),
    Reason.GRANT: Message("granted"),
    Reason.TAKE: Message("taken by an owner"),
    Reason.SET: Message("set by an owner"),
    Reason.IMPORT: Message("imported"),
    Reason.SEASON: Message("new season"),
    Reason.PURCHASE: Message("shop"),
    Reason.SHOP_REFUND: Message("shop refund"),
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
    games: Mapping[int, Text],
    at: int,
    faces: Faces,
    to: str,
) -> Screen:
    """Draw a page of rounds. `played` holds one round too many if there is another page."""

    def lines(faces: Faces) -> list[Text]:
        rounds = [_round(player, each, explained, games, faces) for each in played[:ROUNDS_A_PAGE]]
        return [line for round in rounds for line in round]

    shown = fitted(lines, faces) or Message("None yet. Try `/blackjack`.")
    row = _row("rounds", at, len(played) > ROUNDS_A_PAGE, to)
    footer = Message("/verify checks any round.")
    return page(Message("Your rounds"), [shown], row, footer=footer)


def _round(
    player: Player, played: Played, explained: Explained, games: Mapping[int, Text], faces: Faces
) -> list[Text]:
    record = played.record
    where = Message("table") if record.channel else Message("solo")
    game = games.get(record.id) or (Message("crowd") if record.is_crowd else where)
    boxes = record.boxes_of(player.id)
    staked, net = sum(b.stake for b in boxes.values()), sum(b.net for b in boxes.values())
    lines: list[Text] = [
        f"### {words.signed(net)} · {game} · {words.when(record.at)}",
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
        lines += [joined([bet, *moves], " · "), *hands.asides(box)]
    worst = sorted(played.mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_SHOWN]
    for place, better, cost in sorted(worst):
        made, advice = record.moves[place].play.move, explained[record.id, place]
        if not advice.cost(made):  # format 1 graded against the exact cards, not the chart
            continue
        lines.append(f"⚠️ {_mistake(record, place, better, cost)}")
        if better is advice.chart:
            lines.append(reasons.reason(advice, made))
    sums = {"staked": staked, "back": staked + net, "left": played.worth}
    if record.purse == WALLET:
        flow = Message("Paid {staked:chips} · back {back:chips} · wallet {left:chips}", **sums)
    else:
        flow = Message("Paid {staked:chips} · back {back:chips} · stack {left:chips}", **sums)
    small_print = (flow, Message("Round `{id}`", id=record.id))
    return [*lines, *(f"-# {line}" for line in small_print)]


def _hand_name(record: Record, number: int, place: int) -> Message:
    """Name a hand. A crowd's boxes are numbered by players' ids, which are never shown."""
    is_numbered = not record.is_crowd and (record.channel is not None or len(record.boxes) > 1)
    if not record.boxes[number].is_split:
        return Message("Box {box}", box=number) if is_numbered else Message("Hand")
    if is_numbered:
        return Message("Box {box}, hand {hand}", box=number, hand=place)
    return Message("Hand {hand}", hand=place)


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
            "Box {box}, move {place}: {better} beats {made} by {cost} on average",
            box=play.box,
            **values,
        )
    return Message("Move {place}: {better} beats {made} by {cost} on average", **values)


def ledger(player: Player, entries: Sequence[Entry], at: int, to: str) -> Screen:
    lines = [
        f"**{words.signed(entry.change)}** {_reason(entry)} · {words.when(entry.at)}"
        for entry in entries[:ENTRIES_A_PAGE]
    ]
    row = _row("ledger", at, len(entries) > ENTRIES_A_PAGE, to)
    footer = Message(
        "Wallet {wallet:chips} · in play {staked:chips}",
        wallet=player.balance,
        staked=player.staked,
    )
    title = Message("Where your {currency} went")
    return page(title, lines or [Message("Nowhere yet.")], row, footer=footer)


def _reason(entry: Entry) -> Message:
    if entry.reason is not Reason.GIFT:
        return _REASONS[entry.reason]
    if entry.change > 0:
        return Message("gift from {name}", name=words.name(entry.other))
    return Message("gift to {name}", name=words.name(entry.other))


def _row(tab: str, at: int, has_next: bool, to: str) -> ActionRow:
    other = "ledger" if tab == "rounds" else "rounds"
    switch = button(_TABS[other], route(to, other, 0))
    if not (at or has_next):
        return [switch]
    return [*pager(route(to, tab), at, has_next, Message("Newer"), Message("Older")), switch]


class Stats(NamedTuple):
    title: str
    progress: Progress
    accuracy: tuple[int, int]
    habits: Sequence[Habit]
    tally: Tally
    added: Sequence[Text]
    """Lines from other features."""
    chart: bytes | None


def record(casino: Casino, player: Player, stats: Stats, *, with_mistakes: bool) -> Screen:
    """Draw a record. Only the player may show their own mistakes."""
    name, chips = words.titled(player.name, stats.title), words.chips(casino, player.worth)
    lines: list[Text] = [
        Message("{name} has {chips}.", name=name, chips=chips),
        *progress.summary(stats.progress),
        *(_coaching(stats, casino.season) if with_mistakes else []),
        *(_play(stats.tally, with_mistakes) if stats.tally.rounds else [""]),
        *stats.added,
    ]
    if not (stats.tally.rounds or stats.added):
        lines.append(Message("No rounds this season. Try `/blackjack`."))
    numbered = Message("Record · season {season}", season=casino.season)
    return page(
        numbered if casino.season > 1 else Message("Record"),
        lines,
        [button(Message("My badges"), progress.ROUTE)],
        picture=("bankroll.png", stats.chart) if stats.chart else None,
    )


def chart_words() -> tuple[str, str]:
    """The bankroll picture's title, and the reader's marks for groups and decimals."""
    return str(Message("Bankroll")), READER.get().language.number(",.")


def _coaching(stats: Stats, seasons: int) -> list[Text]:
    correct, decisions = stats.accuracy
    if not decisions:
        return []
    share = correct / decisions
    heading = Message("Accuracy {share:.1%}", share=share)
    if seasons > 1:
        heading = Message("Accuracy {share:.1%}, all seasons", share=share)
    lines: list[Text] = [
        f"### {heading}",
        Message(
            "Best move: {correct:,} of {count:,}",
            correct=correct,
            count=decisions,
        ),
    ]
    if stats.habits:
        lines.append(Message("Costliest habits:"))
    for code, times, cost in stats.habits:
        toll = Message("{times}×, cost {cost}", times=times, cost=words.cost(cost))
        lines.append(f"- {habit_name(code)} ({toll})")
    return lines


def _sources_of_profit(tally: Tally) -> list[Text]:
    edge, mistakes = -round(tally.edge_cost), -round(tally.mistake_cost)
    sources = [
        Message("House edge {amount:signed}", amount=edge),
        Message("Mistakes {amount:signed}", amount=mistakes),
        Message("Luck {amount:signed}", amount=tally.profit - edge - mistakes),
    ]
    return [joined(sources, " · ")]


def _play(tally: Tally, with_mistakes: bool) -> list[Text]:
    profit = Message("Profit {amount:signed}", amount=tally.profit)
    return [
        f"### {profit}",
        *(_sources_of_profit(tally) if with_mistakes else []),
        Message(
            "{count:,} hand: {won:,} won ({share:.0%}) · {pushed:,} pushed · {lost:,} lost",
            "{count:,} hands: {won:,} won ({share:.0%}) · {pushed:,} pushed · {lost:,} lost",
            count=tally.hands,
            won=tally.wins,
            share=tally.wins / tally.hands,
            pushed=tally.pushes,
            lost=tally.hands - tally.wins - tally.pushes,
        ),
        Message(
            "{count:,} blackjack · longest streak {streak}",
            "{count:,} blackjacks · longest streak {streak}",
            count=tally.blackjacks,
            streak=tally.longest_streak,
        ),
        Message(
            "Biggest win {win:chips} · total bet {staked:chips}",
            win=tally.biggest_win,
            staked=tally.wagered,
        ),
    ]
