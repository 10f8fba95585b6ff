"""A crowd round that is in the books, as its players see it."""

import json

import pytest

from bot.engine import Move
from bot.rounds import codec
from bot.rounds import store as rounds
from bot.rounds.record import Note
from cogs.coach.cog import Coach
from tests.bot.rounds.crowds import crowd_record, shoe_dealing


def split_and_leave(decision):
    if decision.hands == 1:
        return (Move.SPLIT if Move.SPLIT in decision.moves else Move.STAND), Note(0)
    return (Move.HIT if len(decision.cards) == 2 else Move.STAND), Note.TIMED_OUT


@pytest.fixture
async def record(casino):
    for person in casino.people:
        await person.run("fair", seed=f"s{person.id}")
    ids = [(await person.player()).id for person in casino.people]
    shoe = shoe_dealing("868", ",".join(["77", *(f"s{person.id}" for person in casino.people)]))
    where = {"guild": casino.guild.id, "channel": casino.channel.id}
    record = crowd_record(ids, shoe, id=77, choose=split_and_leave, **where)
    await casino.db.write(*rounds.settle(record))
    return record


async def splitter(casino, record):
    boxes = zip(casino.people, record.boxes.values(), strict=True)
    return [(person, box) for person, box in boxes if box.is_split][-1]


async def test_history_and_the_download_hold_only_the_players_own_hands(
    casino, record, monkeypatch
):
    person, box = await splitter(casino, record)
    await casino.env.bot.feature(Coach).grader.catch_up()
    decoded, decode = [], codec._decode_box
    monkeypatch.setattr(codec, "_decode_box", lambda form: decoded.append(form.box) or decode(form))
    history = (await person.run("history")).text
    for phrase in ("· crowd ·", "\nHand 1 ", "\nHand 2 ", "Split · Hit (out of time)", " beats "):
        assert phrase in history
    assert "box" not in history.lower()
    file = await (await person.press(await person.run("privacy"), "Download")).file()
    [round] = json.loads(file)["wallets"][0]["rounds"]
    assert (round["net"], round["moves"][0]) == ([box.net / 100], "split")
    assert all(slip["move"] < len(round["moves"]) for slip in round["mistakes"])
    [choice] = await person.actor.autocomplete(casino.channel, "verify", "round", "7")
    assert choice["value"] == "77"
    assert set(decoded) == {box.player}


async def test_verify_finds_the_readers_bet_and_seed(ben, owner, record):
    shown = (await ben.run("verify")).text
    for phrase in ("✅", "A crowd of 7", "Your bet is number 2", f"`s{ben.id}`"):
        assert phrase in shown
    onlooker = (await owner.run("verify", round="77")).text
    assert "7 seeds" in onlooker
    assert "Your bet" not in onlooker


async def test_history_names_each_box_and_hand_at_a_table(casino, ada):
    table = await casino.seat("8h 7c 8d Ts Kd 9h", ada)
    await ada.press(table, "Split")
    await casino.wait(120)
    history = (await ada.run("history")).text
    assert "Box 1, hand 1 `8♥` `K♦`" in history
    assert "Box 1, hand 2 `8♦` `9♥`" in history
