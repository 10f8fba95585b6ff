"""What is shown in public, and what is shown of someone else."""

from bot.rounds import store as rounds
from bot.text import words

WIN = "Th 9c Kd 9s"
MISPLAYED = "5h 9c 4d 9s"


async def last_round(casino, person):
    [round] = await rounds.latest(casino.db, (await person.player()).id, 1)
    return str(round)


async def test_a_solo_round_is_verified_only_by_its_player(casino, ada, ben):
    casino.stack(WIN)
    await ada.press(await ada.run("blackjack", bet="100", private=True), "Stand")
    round = await last_round(casino, ada)
    assert "No round here" in (await ben.run("verify", round=round)).text
    assert "✅" in (await ada.run("verify", round=round)).text


async def test_a_tables_round_is_verified_by_onlookers_only_in_its_channel(casino, ada, ben):
    await ada.press(await casino.seat(WIN, ada), "Stand")
    round, elsewhere = await last_round(casino, ada), casino.guild.create_text_channel("general")
    assert "✅" in (await ben.run("verify", round=round)).text
    assert "No round here" in (await ben.at(elsewhere).run("verify", round=round)).text
    assert "✅" in (await ada.at(elsewhere).run("verify", round=round)).text


async def test_only_a_player_shows_their_own_mistakes(ada, ben):
    await ada.play(MISPLAYED, "Stand")
    own, others = (await ada.run("stats")).text, (await ben.run("stats", user=ada)).text
    for private in ("Standing on hard 9", "Mistakes", "Accuracy"):
        assert private in own
        assert private not in others
    assert "Profit" in others


async def test_records_are_private_outside_the_allowed_channels(casino, ada):
    elsewhere = casino.guild.create_text_channel("general")
    await casino.owner.run("casino channels", add=casino.channel)
    for command in ("stats", "leaderboard"):
        assert not (await ada.run(command)).is_private
        assert (await ada.at(elsewhere).run(command)).is_private


async def test_a_nickname_does_not_become_an_invite(casino):
    advertiser = casino.join("discord.gg/x")
    assert "discord.gg/" not in (await advertiser.run("stats")).text
    for name in ("discord.com/invite/x", "https://discord.gg/x", "a.discord.gift/x"):
        assert "discord.\u200b" in words.plain(name)
    assert words.plain("AC/DC v1.2") == "AC/DC v1.2"
