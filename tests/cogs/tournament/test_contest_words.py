"""What is said about a tournament is so."""

import re

from tests.cogs.tournament.test_contests import SIXTEEN_DRAWS_5, TWENTY_BEATS_19, lobby_of, play


async def test_a_tournament_with_the_usual_lobby_pings_its_entrants(casino, owner, ada, ben):
    await lobby_of(owner, ada, ben)
    await casino.wait(302)
    assert f"<@{ada.id}> <@{ben.id}>" in casino.latest("the tournament has begun").text


async def test_a_lobby_offers_only_the_places_that_the_gift_cap_allows(casino, owner, ada, ben):
    await owner.run("casino gifts", account_age=0)
    lobby = await lobby_of(ada, ada, buy_in="300")
    await casino.wait(2)
    assert "1 of 2 players" in lobby.text
    assert "🥈" not in lobby.text
    await ben.press(lobby, "Join")
    await casino.wait(2)
    assert "2 of 2 players" in lobby.text


async def test_a_hand_shows_the_round_the_standings_and_the_bets(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=3)
    await owner.press(table, "Start")
    await play(casino, table, TWENTY_BEATS_19, {ada: ("200", "Stand"), ben: (None, "Stand")})
    await play(casino, table, TWENTY_BEATS_19, {ada: ("30",), ben: ("400",)})
    assert "🏆 Tournament · round 2 of 3" in table.text
    assert "`1` **Ada** 1,200 · bet 30\n`2` **Ben** 1,010 · bet 400" in table.text


async def test_standings_keep_the_dealers_secret_and_never_go_back(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=1, prize="20")
    assert "you as its host" in (await owner.press(table, "Start")).text
    casino.stack(TWENTY_BEATS_19)
    for label in ("Deal", "Stand"):
        await casino.wait(2)
        for player in (ada, ben):
            await player.press(table, label)
    during = (await ada.run("tournament standings")).text
    assert "**Ada** 1,000 · bet 10" in during
    assert "1,010" not in during
    await casino.wait(10)
    assert "Final standings" in (await ada.run("tournament standings")).text
    assert "nobody has won" not in casino.latest("It is a tie").text

    await owner.run("tournament start")
    await owner.run("tournament cancel")
    assert "Called off" in (await ada.run("tournament standings")).text


async def test_the_absent_are_shown_so(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=1, prize="20")
    await owner.press(table, "Start")
    casino.stack(SIXTEEN_DRAWS_5)
    await ada.run("bet", amount="500")
    await casino.wait(120)
    podium = casino.latest("**Ada** wins!").text
    assert "**Ada** 500 · wins **20**" in podium
    assert re.search(r"\*\*Ben\*\* \S+ · absent", podium)
    assert "you rank last" in (await ben.run("tournament standings")).text


async def test_history_names_a_contests_rounds_and_keeps_their_order(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=2)
    await owner.press(table, "Start")
    await play(casino, table, TWENTY_BEATS_19, {ada: ("200", "Stand"), ben: (None, "Stand")})
    await ada.play(TWENTY_BEATS_19, "Stand", bet="50")
    casino.stack(TWENTY_BEATS_19)
    await casino.wait(120)
    history = (await ada.run("history")).text
    assert re.findall(r"### (\S+) · (\w+)", history) == [
        ("+10", "tournament"),
        ("+50", "solo"),
        ("+200", "tournament"),
    ]
    assert history.count("· stack ") == 2
