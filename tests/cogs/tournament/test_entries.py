"""A player's entry in a contest, as the other commands see it."""

import pytest


@pytest.fixture
async def lobby(owner, ada, ben):
    lobby = await owner.run("tournament start", rounds=1, buy_in="500")
    for player in (ada, ben):
        await player.press(lobby, "Join")
    return lobby


async def erase(person):
    choices = await person.run("privacy")
    await person.press(choices, next(label for label in choices.buttons if "Erase" in label))
    await person.press(choices, next(label for label in choices.buttons if "rase" in label))


async def test_the_balance_and_the_richest_board_count_a_buy_in(lobby, ada):
    assert "**500** chips, and 500 more in play" in (await ada.run("balance")).text
    assert "**Ada** · 1,000" in (await ada.run("leaderboard", board="richest")).text


async def test_a_buy_in_does_not_come_back_on_top_of_a_set_balance(casino, lobby, owner, ada):
    await owner.run("casino set", user=ada, amount="0")
    await ada.press(lobby, "Leave")
    await casino.wait(2)
    assert (await ada.player()).worth == 0
    assert "One player" in lobby.text


async def test_an_erasure_leaves_no_name_in_a_lobby_and_no_offer_open(casino, lobby, ada, ben):
    await ada.run("duel", user=ben)
    offer = casino.latest("challenges")
    await erase(ada)
    await casino.wait(2)
    assert "One player" in lobby.text
    assert "Ada" not in lobby.text + offer.text
    assert offer.buttons == []


async def test_a_winner_who_has_left_the_server_takes_nothing(casino, lobby, owner, ada, ben):
    await ada.run("leaderboard", board="richest")  # Discord has only just said that both are here
    await owner.press(lobby, "Start")
    casino.stack("Th 9c Td Ts")
    await casino.wait(2)
    for player, bet in (ada, "500"), (ben, "10"):
        await player.run("bet", amount=bet)
    casino.guild.remove_member(ada.actor)
    await casino.wait(60)
    assert (await ada.chips(), await ben.chips()) == (500, 1500)
