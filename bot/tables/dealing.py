"""A table's round, from the deal to the payout."""

from bot.casino.ledger import Reason
from bot.engine import Bet, Decision, Move, Phase, Refusal, Round, Shoe, Wager, total
from bot.rounds.record import Deal, Note, Record
from bot.tables import early
from bot.tables import table as tables
from bot.tables.draft import Draft
from bot.tables.table import Seat, Stage
from bot.text import words

NO_NOTE = Note(0)
_STAKING = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


def deal(draft: Draft) -> None:
    draft.check_counted()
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
        table.deal = Deal(_new_shoe(draft), 0, table.bet_was_informed, table.lasting)
        table.next_secret, table.shoe_is_live = tables.new_secret(), True
        table.announced = False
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
            away=seat.away,
            state=seat.state,
        )
    table.mode.tidy_seats(table)
    table.stacks, table.notes, table.dealt = {}, (), table.version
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
    """Make a shoe, salted with what the bot did not choose: the last bet's id and the seeds."""
    table = draft.table
    seated = dict.fromkeys(stack.player for _, stack in sorted(table.stacks.items()))
    seeds = filter(None, (draft.players[player].seed for player in seated))
    return Shoe(table.next_secret, ",".join([str(table.last_bet), *seeds]), table.rules.decks)


def asked_of(draft: Draft, player: int) -> tuple[Round, int]:
    """Find the round, and the box for which this player may move now."""
    round = draft.table.in_play
    if not round:
        raise Refusal("Place a bet to start a round.")
    if box := round.waiting.get(player):
        return round, box
    if all(box.player != player for box in round.boxes.values()):
        raise Refusal("You are not in this round. Join the next with `/bet`.")
    if draft.table.mode.is_crowd:
        raise Refusal("You have already chosen. Wait for the others.")
    if round.turn:
        name = words.name(draft.players[round.boxes[round.turn[0]].player].name)
        raise Refusal("It is not your turn: {name} is playing.", name=name)
    raise Refusal("Wait for the others to answer.")


def play(draft: Draft, player: int, move: Move, insurance: int | None = None) -> None:
    round, box = asked_of(draft, player)
    _make(draft, round, box, move, insurance)
    _carry_on(draft, round)


def come_back(draft: Draft, player: int) -> None:
    """Wait again for a player who ran out of time, but is here after all."""
    draft.amend_seat(player, away=False)


def take_hint(draft: Draft, player: int) -> Decision:
    """Mark the player's next move as hinted, and say what they are being asked."""
    draft.table.mode.check_hint(draft)
    if coming := early.next_to_pick(draft, player):
        _, decision = coming
    else:
        round, box = asked_of(draft, player)
        decision = round.decision(box, draft.players[player].funds)
    draft.amend_seat(player, hinted=True)
    return decision


def time_out(draft: Draft) -> None:
    """Move for those who have not, or else deal the bets that are down, or else close."""
    table = draft.table
    if not (round := table.in_play):
        return table.mode.deal(draft) if table.stacks else close(draft)
    for player in round.waiting:
        draft.amend_seat(player, away=True)
    return _carry_on(draft, round)


def decline_offers(draft: Draft) -> None:
    """Let the offers lapse, without counting anyone as away."""
    round = draft.table.in_play
    assert round
    while round.phase is Phase.OFFERS:
        _make(draft, round, max(round.waiting.values()), Move.DECLINE, note=Note.TIMED_OUT)
    _carry_on(draft, round)


def close(draft: Draft) -> None:
    """Return the open bets, stand the dealt hands and retire the shoe."""
    table = draft.table
    table.refunded = table.stage is Stage.BETTING
    for player in list(table.seats):
        unseat(draft, player)
    if round := table.in_play:
        for player in table.stakes:
            draft.amend_seat(player, away=True, chosen={})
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
    if move in _STAKING and (more := round.boxes[number].stake - box.stake):
        draft.stake(box.player, more, Reason(move))
    if table.seat(box.player).hinted:
        note |= Note.HINTED
    table.notes += ((min(funds, box.bet), note),)
    draft.amend_seat(box.player, acted=table.version, hinted=False)
    if round.question != question:
        draft.ask_afresh()


def _carry_on(draft: Draft, round: Round, why_away: Note = Note.TIMED_OUT) -> None:
    """Make the moves that need no press, and pay out if that ends the round."""
    while _move_as_picked(draft, round) or _move_for_the_absent(draft, round, why_away):
        pass
    if round.phase is Phase.SETTLED:
        _settle(draft, round)


def _move_for_the_absent(draft: Draft, round: Round, why_away: Note) -> bool:
    """Move for those who are away, and those who cannot afford an offer.

    In a crowd they go last, as they may yet return.
    """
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
