"""The switch for members' own tournaments and staked duels."""


async def switch_off(owner):
    panel = await owner.run("casino settings")
    await owner.pick(panel, "access")
    await owner.pick(panel, "member_contests")
    await owner.press(panel, "off")


async def test_only_staff_host_and_help_says_so(casino, ada, ben, owner):
    lobby = await ada.run("tournament start")
    await switch_off(owner)
    assert "tournaments are off" in (await ben.press(lobby, "Join")).text
    await ada.run("tournament cancel")
    assert "tournaments are off" in (await ada.run("tournament start")).text
    assert "Staff can open one" in (await ada.run("tournament cancel")).text
    commands = (await ada.press(await ada.run("help"), "More")).text
    assert commands.index("/tournament start") > commands.index("Owners and staff")
    lobby = await owner.run("tournament start", buy_in="10")
    assert "You have joined" in (await ada.press(lobby, "Join")).text


async def test_duels_go_on_without_stakes_even_by_an_old_button(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    played = await ada.run("duel", stake="10")
    await ben.press(played, "Accept")
    await ben.press(await ben.press(played, "Resign"), "Resign")
    await casino.wait(2)
    offer = await ada.run("duel", stake="10")
    await switch_off(owner)
    refusals = [
        await ben.press(offer, "Accept"),
        await ben.press(played, "Rematch"),
        await ben.run("duel", stake="10"),
    ]
    assert {each.text for each in refusals} == {"Stakes are off here. Use `/duel` without one."}
    await ada.press(offer, "Cancel")
    await ada.run("duel", user=ben)
    free = casino.latest("challenges")
    await ben.press(free, "Accept")
    assert "Resign" in free.buttons
