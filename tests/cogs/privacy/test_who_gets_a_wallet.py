"""Who can bring a wallet into being, and who can bring back someone who was erased."""

from tests.cogs.privacy.test_privacy import erase


async def test_being_challenged_or_looked_up_makes_no_wallet(ada, ben, owner):
    await ada.run("stats", user=ben)
    await owner.run("staff history", user=ben)
    await ada.run("duel", user=ben)
    assert await ben.player() is None


async def test_an_erased_person_who_only_studies_cannot_be_brought_back(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    await ada.run("daily")
    await erase(ada)
    await casino.wait(24 * 3600)
    await ada.press(await ada.run("train"), "Stand")
    await ada.run("fair", seed="mine")
    await ada.run("challenge")
    for refusal in (
        await ben.run("give", user=ada, amount="5"),
        await ben.run("duel", user=ada),
        await owner.run("casino grant", user=ada, amount="5"),
        await owner.run("staff grant", user=ada, amount="5", reason="a prize"),
    ):
        assert refusal.is_private
    assert await ada.chips() == 0
    assert "Ada" not in (await ben.run("leaderboard", board="richest")).text
