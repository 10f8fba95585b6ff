"""`/bet` in a channel that has both a table and a contest."""

import pytest

from tests.cogs.tournament.test_contests import SIXTEEN_DRAWS_5, lobby_of, play


@pytest.fixture
async def tournament(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, casino.people[2])
    await owner.press(table, "Start")
    return table


async def test_it_goes_to_a_tournament_under_way_and_says_so(tournament, ada):
    receipt = await ada.run("bet", amount="200")
    assert "Tournament" in receipt.text
    assert "Your bet is **200**" in receipt.text
    assert await ada.chips() == 1000


async def test_from_a_lobby_it_asks_and_stakes_nothing(owner, ada, ben):
    table = await lobby_of(owner, ada, ben)
    question = await ada.run("bet", amount="all")
    assert question.is_private
    assert question.buttons == ["Tournament", "Table"]
    assert "has not begun" in (await ada.press(question, "Tournament")).text
    await owner.press(table, "Start")
    await ada.press(question, "Tournament")
    assert "Your bet is **1,000**" in question.text
    assert await ada.chips() == 1000


async def test_just_after_a_cancel_it_asks_and_later_it_does_not(casino, tournament, owner, ada):
    await owner.run("tournament cancel")
    assert (await ada.run("bet", amount="all")).buttons == ["Table", "Cancel"]
    assert await ada.chips() == 1000
    await owner.run("bet", amount="10")
    assert await owner.chips() == 990
    await casino.wait(121)
    await ada.run("bet", amount="10")
    assert await ada.chips() == 990


async def test_a_box_or_chips_on_the_table_make_it_ask(casino, tournament, ada):
    question = await ada.run("bet", amount="50", box=3)
    assert await ada.chips() == 1000
    await ada.press(question, "Table")
    assert "on box 3" in question.text
    assert "Ada" in casino.latest("Blackjack table").text
    question = await ada.run("bet", amount="200")
    await ada.press(question, "Tournament")
    assert "Your bet is **200**" in question.text
    assert await ada.chips() == 950


async def test_an_old_question_bets_nothing(casino, owner, ada):
    await lobby_of(owner, ada, starts_in="1h")
    question = await ada.run("bet", amount="all")
    await casino.wait(301)
    assert "has expired" in (await ada.press(question, "Table")).text
    assert await ada.chips() == 1000


async def test_a_player_who_is_out_can_bet_at_the_table(casino, tournament, ada, ben):
    others = dict.fromkeys((ben, casino.people[2]), (None, "Hit"))
    await play(casino, tournament, SIXTEEN_DRAWS_5, {ada: ("all", "Stand")} | others)
    question = await ada.run("bet", amount="all")
    assert question.buttons == ["Table", "Cancel"]
    await play(casino, tournament, SIXTEEN_DRAWS_5, others)
    await ada.run("bet", amount="10")
    assert await ada.chips() == 990
