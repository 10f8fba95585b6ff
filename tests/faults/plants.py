"""Bugs to plant in the bot, to show that the simulation would find them."""

import logging

from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.chat.reply import Reply
from bot.chat.sending import NotYet
from bot.chat.table.scene import Scene
from bot.client import Holecard
from bot.db import Database
from bot.engine import CrowdRound, Phase, Round
from bot.tables import Draft, Session, dealing
from cogs.wallet import contests
from tests.faults.promises import Promise

PLANTS = {}


def breaks(promise, *often):
    """`often` names the deeds of the crowd that bring the bug out."""

    def note(plant):
        PLANTS[plant.__name__.replace("_", " ")] = plant, promise, often

    return note


@breaks(Promise.STORED_FIRST)
def showing_before_storing(patch):
    commit = Session._commit

    async def show_first(session, draft, actor):
        session.table, session.players = draft.table.view(), draft.players
        session._pit.tell("changed", session)
        await commit(session, draft, actor)

    patch(Session, "_commit", show_first)


@breaks(Promise.PAID_ONCE, "play_solo")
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


@breaks(Promise.POOLED, "host", "call_off")
def calling_off_without_a_refund(patch):
    calling_off = contests.calling_off
    patch(contests, "calling_off", lambda *args: calling_off(*args)[-2:])


@breaks(Promise.BOOKS_BALANCE, "bet", "press")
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


@breaks(Promise.STEP_HIDDEN, "bet", "move")
def a_receipt_with_the_card_just_drawn(patch):
    def run_ahead(round):
        ahead = Round.face_up(round)
        ahead.step = round.step._replace(boxes=round.boxes)
        return ahead

    patch(CrowdRound, "face_up", run_ahead)


@breaks(Promise.STEP_HIDDEN, "bet", "move")
def counting_choices_as_they_come(patch):
    face_up = CrowdRound.face_up

    def with_the_choices(round):
        shown = face_up(round)
        shown.plays, shown.step = round.plays, shown.step._replace(plays=len(round.plays))
        return shown

    patch(CrowdRound, "face_up", with_the_choices)


@breaks(Promise.PRIVATE, "play_solo")
def posting_every_hand_in_public(patch):
    send = Reply.send

    def in_public(reply, screen, *, public=False):
        return send(reply, screen, public=public or bool(screen.embed))

    patch(Reply, "send", in_public)


@breaks(Promise.NEVER_UNDONE, "bet", "move")
def reloading_a_crowd_without_its_changes(patch):
    patch("bot.tables.store.changes", _no_changes)


async def _no_changes(*_):
    return []


@breaks(Promise.NEVER_UNDONE, "play_solo", "move")
def not_reloading_after_a_doubtful_commit(patch):
    doubt = Session.doubt
    patch(Session, "doubt", lambda session: session.is_loaded or doubt(session))


@breaks(Promise.ASKED_FOR, "play_solo", "press_twice", "press_old")
def accepting_old_presses(patch):
    patch("bot.tables.taps.check_move", lambda *_: None)


@breaks(Promise.REACHES)
def ids_that_change_with_every_chip(patch):
    address = Scene.addressed

    def with_the_stakes(scene, rows):
        undo = {"custom_id": f"undo:{len(scene.table.stacks)}"}
        rows = [[b | undo if b["custom_id"] == "undo" else b for b in row] for row in rows]
        return address(scene, rows)

    patch(Scene, "addressed", with_the_stakes)


@breaks(Promise.DEAD, "play_solo")
def acting_on_dead_interactions(patch):
    patch("bot.chat.admission.DOUBTFUL_SECONDS", 1000)


@breaks(Promise.LOOKING, "only_look")
def a_wallet_for_whoever_looks(patch):
    patch(Holecard, "look", Holecard.visit)


@breaks(Promise.NO_ERRORS, "only_look")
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


@breaks(Promise.TAPPED_ONCE, "play_solo", "press_twice")
def counting_a_double_tap_twice(patch):
    patch("bot.chat.taps.Taps.is_stray", lambda *_: False)


@breaks(Promise.POSTED_ONCE)
def never_posting_what_is_owed(patch):
    async def never(*_):
        raise NotYet

    patch("bot.chat.sending.Poster.post", never)
