"""Bugs to plant in the bot, to show that the simulation would find them."""

import logging

from bot.chat.reply import Reply
from bot.client import Holecard
from bot.engine import CrowdRound, Phase, Round
from bot.store import Database, contests
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.tables import Draft, Session, dealing
from bot.views import receipts
from bot.views.scene import Scene
from tests.faults.promises import Promise

PLANTS = {}


def breaks(promise, seed=1):
    """`seed` is the run to try first, which saves time for as long as it finds the bug."""

    def note(plant):
        PLANTS[plant.__name__.replace("_", " ")] = plant, promise, seed

    return note


@breaks(Promise.STORED_FIRST)
def showing_before_storing(patch):
    statements = Session._statements

    def show_first(session, draft):
        session.table, session.players = draft.table, draft.players
        session._pit.watcher.changed(session)
        return statements(session, draft)

    patch(Session, "_statements", show_first)


@breaks(Promise.PAID_ONCE)
def paying_twice(patch):
    settle = dealing._settle

    def pay_again(draft, round):
        settle(draft, round)
        wins = [t for t in draft.transfers if t.reason is Reason.WIN]
        draft.transfers += [Transfer(t.key + 1, t.reason, HOUSE, t.payee, t.amount) for t in wins]

    patch(dealing, "_settle", pay_again)


@breaks(Promise.PAID_ONCE)
def a_refund_on_timeout(patch):
    time_out = dealing.time_out

    def refund(draft):
        if not draft.table.in_play:
            return time_out(draft)
        for player, amount in draft.table.stakes.items():
            draft.take_back(player, amount)
        draft.table.round = None
        return None

    patch(dealing, "time_out", refund)


@breaks(Promise.POOLED, seed=6)
def calling_off_without_a_refund(patch):
    calling_off = contests.calling_off
    patch(contests, "calling_off", lambda *args: calling_off(*args)[1:])


@breaks(Promise.BOOKS_BALANCE, seed=3)
def leaving_without_the_chips(patch):
    patch(Draft, "take_back", lambda *_: None)


@breaks(Promise.NO_LEAK)
def showing_the_hole_card(patch):
    patch(Round, "dealer", property(lambda round: round._dealer))


@breaks(Promise.NO_LEAK)
def logging_a_live_secret(patch):
    carry_on = dealing._carry_on

    def log_it(draft, round, *why):
        if round.phase is not Phase.SETTLED:
            logging.getLogger("bot.tables").debug("Shoe %s", draft.table.deal.shoe.secret.hex())
        carry_on(draft, round, *why)

    patch(dealing, "_carry_on", log_it)


@breaks(Promise.STEP_HIDDEN, seed=2)
def a_receipt_with_the_card_just_drawn(patch):
    lines = receipts.of_round

    def run_ahead(scene, round, player):
        ahead = round.copy()
        ahead.step = round.step._replace(boxes=round.boxes)
        return lines(scene, ahead, player)

    patch(receipts, "of_round", run_ahead)


@breaks(Promise.STEP_HIDDEN, seed=2)
def counting_choices_as_they_come(patch):
    patch(CrowdRound, "last_choices", property(lambda round: round.plays[round.step.plays :]))


@breaks(Promise.PRIVATE, seed=4)
def posting_every_hand_in_public(patch):
    send = Reply.send

    def in_public(reply, screen, *, public=False):
        return send(reply, screen, public=public or bool(screen.embed))

    patch(Reply, "send", in_public)


@breaks(Promise.NEVER_UNDONE, seed=4)
def reloading_a_crowd_without_its_changes(patch):
    patch("bot.store.tables.changes", _no_changes)


async def _no_changes(*_):
    return []


@breaks(Promise.NEVER_UNDONE)
def not_reloading_after_a_doubtful_commit(patch):
    doubt = Session.doubt
    patch(Session, "doubt", lambda session: session.is_loaded or doubt(session))


@breaks(Promise.ASKED_FOR, seed=3)
def accepting_old_presses(patch):
    patch("bot.tables.taps.check_move", lambda *_: None)


@breaks(Promise.REACHES)
def ids_that_change_with_every_chip(patch):
    draw = Scene.id

    def with_the_stakes(scene, action):
        return draw(scene, f"undo:{len(scene.table.stacks)}" if action == "undo" else action)

    patch(Scene, "id", with_the_stakes)


@breaks(Promise.DEAD)
def acting_on_dead_interactions(patch):
    patch("bot.chat.admission.DOUBTFUL_SECONDS", 1000)


@breaks(Promise.LOOKING)
def a_wallet_for_whoever_looks(patch):
    patch(Holecard, "look", Holecard.visit)


@breaks(Promise.NO_ERRORS, seed=4)
def a_report_that_raises(patch):
    report = Database.report

    async def raise_on_pages(db, sql, **params):
        return await report(db, sql, **params) if "offset" not in params else 1 / 0

    patch(Database, "report", raise_on_pages)


@breaks(Promise.IN_TIME)
def deferring_too_late(patch):
    patch("bot.chat.reply.DEFER_SECONDS", 3)


@breaks(Promise.RECOVERS)
def never_putting_a_table_away(patch):
    patch("bot.tables.pit.Pit.put_away", lambda *_: None)
