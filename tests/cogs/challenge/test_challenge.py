from cogs.challenge import store


async def labels(casino, pick=min):
    [(guild, day)] = await casino.db.read("SELECT guild, day FROM challenges")
    costs = [question.costs for question in (await store.quiz(casino.db, guild, day)).questions]
    return [pick(each, key=each.get).capitalize() for each in costs]


async def test_a_day_of_the_challenge(casino, ada, ben, owner):
    first = await ada.run("challenge")
    opening = first.text
    assert first.is_private
    assert "1 of 10" in opening
    await owner.run("casino rules", decks=2)
    bens = await ben.run("challenge")
    assert bens.text == opening

    right, worst = await labels(casino), await labels(casino, max)
    second = await ada.run("challenge")
    await ada.press(second, worst[0])
    await ada.press(first, right[0])  # an old button only catches up
    assert "2 of 10" in first.text
    await ada.press(first, *right[1:])
    assert "🥇 **Ada**" in first.text
    assert 1550 <= await ada.chips() < 1600

    post = await ada.press(first, "Share")
    assert not post.is_private
    assert post.text.splitlines()[1] in ("🟩" * 9 + "🟥", "🟩" * 9 + "🟨")
    assert "already" in (await ada.press(first, "Share")).text
    assert (await ada.run("challenge")).buttons == ["Review"]

    await ben.press(await ben.run("break", length="1 hour"), "Start my break")
    assert "on a break" in (await ben.press(bens, "Hit")).text
    assert "on a break" in (await ben.run("challenge")).text
