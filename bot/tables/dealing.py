"""A table's round, from the deal to the payout."""

from bot.engine import Bet, Decision, Move, Phase, Refusal, Round, Shoe, Wager, total
from bot.rounds.record import Deal, Made, Note, Record
from bot.store.ledger import Reason
from bot.tables import early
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
    for player in table.bettors:
        own, seat = sorted(table.boxes_of(player)), table.seat(player)
        table.seats[player] = Seat(
            acted=table.version,
            last_bets=tuple((box, bets[box].amount) for box in own),
            last_side_bets={box: side_bets[box] for box in own if side_bets[box]},
            is_regular=True,
            sitting=seat.sitting,
            is_entrant=seat.is_entrant,
            away=seat.is_entrant and seat.away,  # only a contest bets for someone who is absent
        )
    if not table.contest:  # whose seats stay in the order of joining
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
    draft.amend_seat(player, box=None, laid=(), ready=False, is_regular=False, held_by=0)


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
    if all(box.player != player for box in round.boxes.values()):
        raise Refusal("You are not in this round. `/bet` holds a bet for the next.")
    if draft.table.mode.is_crowd:
        raise Refusal("You have nothing to choose in this step. A choice is final.")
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
    if draft.table.contest:
        raise Refusal("There are no hints in a tournament or a duel.")
    if not draft.casino.hints:
        raise Refusal("This server's owners have turned hints off.")
    if coming := early.next_to_pick(draft, player):
        _, decision = coming
    else:
        round, box = asked_of(draft, player)
        decision = round.decision(box, draft.players[player].funds)
    draft.amend_seat(player, hinted=True)
    return decision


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
    table.refunded = table.stage is Stage.BETTING
    for player in list(table.seats):
        unseat(draft, player)
    if round := table.in_play:
        for player in table.stakes:
            draft.amend_seat(player, away=True)
        _carry_on(draft, round, Note.CLOSED)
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
    funds, question = draft.players[box.player].funds, round.question
    round.play(number, move, insurance, funds)
    if more := round.boxes[number].stake - box.stake:
        draft.stake(box.player, more, Reason(move))
    if table.seat(box.player).hinted:
        note |= Note.HINTED
    table.moves += (Made(round.plays[-1], min(funds, box.bet), note),)
    draft.amend_seat(box.player, acted=table.version, hinted=False)
    if round.question != question:
        draft.ask_afresh()


def _carry_on(draft: Draft, round: Round, why_away: Note = Note.TIMED_OUT) -> None:
    """Make the moves that need no press, and pay out if that ends the round."""
    while _move_for_the_absent(draft, round, why_away) or _move_as_picked(draft, round):
        pass
    if round.phase is Phase.SETTLED:
        _settle(draft, round)


def _move_for_the_absent(draft: Draft, round: Round, why_away: Note) -> bool:
    """And for those who cannot afford an offer. In a crowd they go last, as they may yet return."""
    absent = []
    for player, box in round.waiting.items():
        if draft.table.seat(player).away:
            absent.append((box, why_away))
        elif round.phase is Phase.OFFERS and _can_only_decline(draft, round, box):
            absent.append((box, NO_NOTE))
        elif draft.table.mode.is_crowd:
            return False
    for box, note in absent:
        decision = round.decision(box)
        points, soft = total(decision.cards)
        draws = draft.table.mode.is_shared and Note.TIMED_OUT in note and not soft and points <= 11
        move = Move.DECLINE if decision.is_offer else Move.HIT if draws else Move.STAND
        _make(draft, round, box, move, note=note)
    return bool(absent)


def _can_only_decline(draft: Draft, round: Round, box: int) -> bool:
    funds = draft.players[round.boxes[box].player].funds
    return round.decision(box, funds).moves == (Move.DECLINE,)


def _move_as_picked(draft: Draft, round: Round) -> bool:
    if not round.turn or not (move := early.take_pick(draft, round, round.turn[0])):
        return False
    box, cause = round.turn[0], draft.cause
    # Its stake is keyed by the press that picked it. One player may have picked for several boxes.
    draft.cause = draft.table.seat(round.boxes[box].player).tapped + box
    _make(draft, round, box, move)
    draft.cause = cause
    return True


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
        is_crowd=table.mode.is_crowd,
    )
    wagers: dict[int, list[Wager]] = {}
    for box in round.boxes.values():
        wagers.setdefault(box.player, []).extend(box.wagers)
    for player, theirs in wagers.items():
        draft.pay(record.id, player, theirs)
        net = sum([wager.net for wager in theirs])
        seat = table.seat(player)
        stays = seat.is_regular and not seat.away
        draft.amend_seat(player, sitting=seat.sitting.after(net, record.at), is_regular=stays)
    table.settled_at = draft.now
    table.shoe_is_live = table.lasting and 4 * round.position < 3 * table.deal.shoe.size  # rule 21
    draft.ask_afresh()
