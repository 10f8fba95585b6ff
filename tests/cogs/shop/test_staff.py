"""Staff taking back a title."""

from tests.cogs.admin.test_panel import fill, opened
from tests.cogs.shop.test_shop import offer, pick

TAKE = "Take back a title"


async def test_staff_take_a_title_once_and_no_old_button_brings_it_back(casino, owner, ada):
    role = casino.guild.create_role("Croupiers")
    sam = casino.join("Sam", roles=[role])
    await owner.run("casino staff", role=role)
    await ada.run("daily")
    assert TAKE not in (await sam.run("staff history", user=ada)).buttons
    panel = await opened(owner, "shop")
    for title in ("Fish", "*Shark*"):
        await fill(owner, panel, "List a title", title=title, price="100")
        old_offer = await offer(ada, title)
        await ada.press(await offer(ada, title), "Buy")
    old_menu = await ada.press(await ada.run("shop"), "My titles")
    assert TAKE not in (await ada.run("history")).buttons

    async def asked(title):
        return await pick(
            sam, await sam.press(await sam.run("staff history", user=ada), TAKE), title
        )

    first, second, late = await asked("Shark"), await asked("Shark"), await asked("Fish")
    assert "**Ada** wears no title" in (await sam.press(first, "Take it")).text
    assert "no longer have" in (await sam.press(second, "Take it")).text
    log = (await sam.run("staff log")).text
    assert log.count(r"**Sam** took the title “\*Shark\*” from **Ada**") == 1
    assert "History of **Ada**" in (await sam.press(first, "Back")).text

    assert "wearing no title" in (await pick(ada, old_menu, "Shark")).text
    assert "not charged" in (await ada.press(old_offer, "Buy")).text
    assert "Shark" not in (await ada.run("stats")).text
    assert await ada.chips() == 1000
    assert "You are wearing it" in (await ada.press(await offer(ada, "Shark"), "Buy")).text

    await owner.run("casino staff", clear="role")
    assert "no staff" in (await sam.press(late, "Take it")).text
    assert (await ada.run("shop")).text.count("yours") == 2


async def test_only_an_owner_takes_a_title_from_staff_or_an_owner(casino, owner):
    role = casino.guild.create_role("Croupiers")
    sam, tess = casino.join("Sam", roles=[role]), casino.join("Tess", roles=[role])
    await owner.run("casino staff", role=role)
    await fill(owner, await opened(owner, "shop"), "List a title", title="Fish", price="100")
    for buyer in (sam, tess, owner):
        await buyer.press(await offer(buyer, "Fish"), "Buy")
        history = await sam.run("staff history", user=buyer)
        assert "Ask an owner" in (await sam.press(history, TAKE)).text
    titles = await owner.press(await owner.run("staff history", user=tess), TAKE)
    assert "You took back" in (await owner.press(await pick(owner, titles, "Fish"), "Take it")).text
