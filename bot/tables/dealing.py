"""A table's round, from the deal to the payout."""

from bot.engine import Bet, Decision, Move, Phase, Refusal, Round, Shoe, Wager
from bot.rounds.record import Deal, Made, Note, Record
from bot.store.ledger import Reason
from bot.tables import table as tables
from bot.tables.draft import Draft
from bot.tables.table import Seat, Stage

NO_NOTE = Note(0)


def deal(draft: Draft) -> None:
    table = draft.table
    for player, seat in list(table.seats.items()):
        is_on_a_break = bool(seat.box) and draft.now < draft.players[player].break_until
        if is_on_a_break or not table.boxes_of(player):
            unseat(draft, player)
    if not table.stacks:
        return
    if table.shoe_is_live and table.deal and table.round:
        table.deal = table.deal._replace(start=table.round.position)
    else:
        table.deal = Deal(_new_shoe(draft), 0, table.bet_was_informed)
        table.next_secret, table.shoe_is_live = tables.new_secret(), True
    bets = {box: Bet(stack.player, stack.amount) for box, stack in sorted(table.stacks.items())}
    side_bets = {box: stack.side_bets for box, stack in table.stacks.items()}
    for player in table.stakes:
        theirs = tuple((box, bet.amount) for box, bet in bets.items() if bet.player == player)
        beside = {box: side_bets[box] for box, _ in theirs if side_bets[box]}
        table.seats[player] = Seat(
            table.version,
            last_bets=theirs,
            last_side_bets=beside,
            sitting=table.seat(player).sitting,
        )
    latest = sorted(table.seats.items(), key=lambda seat: -seat[1].acted)
    table.seats = dict(latest[: table.mode.seats_kept])
    table.stacks, table.moves, table.dealt = {}, (), table.version
    table.round = table.mode.round(table.rules, bets, table.deal.shoe, table.deal.start, side_bets)
    draft.ask_afresh()
    _carry_on(draft, table.round)


def unseat(draft: Draft, player: int) -> None:
    """Return a player's undealt chips, and free their boxes."""
    table = draft.table
    with draft.betting(player):
        for box in table.boxes_of(player):
            del table.stacks[box]
    draft.amend_seat(player, box=None, laid=(), ready=False)


def _new_shoe(draft: Draft) -> Shoe:
    """The salt is what the bot did not choose: the last bet's id, and the players' seeds."""
    table = draft.table
    seated = dict.fromkeys(stack.player for _, stack in sorted(table.stacks.items()))
    seeds = filter(None, (draft.players[player].seed for player in seated))
    return Shoe(table.next_secret, ",".join([str(table.last_bet), *seeds]), table.rules.decks)


def asked_of(draft: Draft, player: int) -> tuple[Round, int]:
    """The round, and the box for which this player may move now."""
    round = draft.table.in_play
    if not round:
        raise Refusal("No round is being played. Place a bet to start one.")
    if box := round.waiting.get(player):
        return round, box
    if player not in draft.table.stakes:
        raise Refusal("You are not in this round. You can bet as soon as it ends.")
    if round.turn:
        raise Refusal("It is not your turn: box {box} is playing.", box=round.turn[0])
    raise Refusal("You have no offer to answer. Play goes on when the others have answered.")


def play(draft: Draft, player: int, move: Move, insurance: int | None = None) -> None:
    round, box = asked_of(draft, player)
    _make(draft, round, box, move, insurance)
    _carry_on(draft, round)


def come_back(draft: Draft, player: int) -> None:
    """A player who ran out of time is here after all, so the table waits for them again."""
    draft.amend_seat(player, away=False)


def take_hint(draft: Draft, player: int) -> Decision:
    """Mark the player's next move as hinted, and say what they are being asked."""
    if not draft.casino.hints:
        raise Refusal("This server's owners have turned hints off.")
    round, box = asked_of(draft, player)
    draft.amend_seat(player, hinted=True)
    return round.decision(box, draft.players[player].funds)


def time_out(draft: Draft) -> None:
    """Do what the table does when nobody acts in time."""
    table = draft.table
    if not (round := table.in_play):
        return deal(draft) if table.stacks else close(draft)
    if not table.mode.is_shared and table.stage is Stage.OFFERS:
        # Nobody is kept waiting, so they may yet play the hand.
        while round.phase is Phase.OFFERS:
            [box] = round.waiting.values()
            _make(draft, round, box, Move.DECLINE, note=Note.TIMED_OUT)
    else:
        for player in round.waiting:
            draft.amend_seat(player, away=True)
    return _carry_on(draft, round)


def close(draft: Draft) -> None:
    """Return the open bets, stand the dealt hands and retire the shoe."""
    table = draft.table
    if round := table.in_play:
        for player in table.stakes:
            draft.amend_seat(player, away=True)
        _carry_on(draft, round, Note.CLOSED)
    table.refunded = bool(table.stacks)
    for player in list(table.seats):
        unseat(draft, player)
    table.is_open = table.shoe_is_live = False
    draft.ask_afresh()


def _make(
    draft: Draft,
    round: Round,
    number: int,
    move: Move,
    insurance: int | None = None,
    *,
    note: Note = NO_NOTE,
) -> None:
    table, box = draft.table, round.boxes[number]
    funds = draft.players[box.player].funds
    round.play(number, move, insurance, funds)
    if more := round.boxes[number].stake - box.stake:
        draft.stake(box.player, more, Reason(move))
    if table.seat(box.player).hinted:
        note |= Note.HINTED
    table.moves += (Made(round.plays[-1], min(funds, box.bet), note),)
    draft.amend_seat(box.player, acted=table.version, hinted=False)
    if round.phase is not Phase.OFFERS:  # offers share one timer
        draft.ask_afresh()


def _carry_on(draft: Draft, round: Round, why_away: Note = Note.TIMED_OUT) -> None:
    """Move for those who are away or have no choice, and pay out if that ends the round."""
    while forced := _forced(draft, round, why_away):
        box, note = forced
        move = Move.DECLINE if round.phase is Phase.OFFERS else Move.STAND
        _make(draft, round, box, move, note=note)
    if round.phase is Phase.SETTLED:
        _settle(draft, round)


def _forced(draft: Draft, round: Round, why_away: Note) -> tuple[int, Note] | None:
    for player, box in round.waiting.items():
        if draft.table.seat(player).away:
            return box, why_away
        funds = draft.players[player].funds
        if round.phase is Phase.OFFERS and round.decision(box, funds).moves == (Move.DECLINE,):
            return box, NO_NOTE
    return None


def _settle(draft: Draft, round: Round) -> None:
    table = draft.table
    assert table.deal
    record = draft.settled = Record(
        id=table.last_bet,
        guild=draft.key.guild,
        season=draft.casino.season,
        at=int(draft.now),
        channel=draft.key.id if table.mode.is_shared else None,
        rules=round.rules,
        deal=table.deal,
        boxes=round.boxes,
        dealer=round.dealer,
        moves=table.moves,
        purse=draft.purse,
    )
    wagers: dict[int, list[Wager]] = {}
    for box in round.boxes.values():
        wagers.setdefault(box.player, []).extend(box.wagers)
    for player, theirs in wagers.items():
        draft.pay(record.id, player, theirs)
        net = sum([wager.net for wager in theirs])
        draft.amend_seat(player, sitting=table.seat(player).sitting.after(net, record.at))
    table.shoe_is_live = table.lasting and 4 * round.position < 3 * table.deal.shoe.size  # rule 21
    draft.ask_afresh()
