import json

from tests.cogs.privacy.test_privacy import erase


async def pick_rules(person, book, **options):
    screen = await person.run("strategy")
    await person.press(screen, "My rules")
    await person.pick(screen, book)
    for option, value in options.items():
        await person.pick(screen, option, row=1)
        await person.pick(screen, value, row=2)
    return screen


async def test_my_rules_are_mine_alone_until_i_clear_them(ada, ben):
    screen = await pick_rules(ada, "classic", surrender="none")
    assert not screen.message.attachments
    await ada.press(screen, "Done")
    assert "Basic strategy: classic · Surrendering: not offered." in screen.text
    his = await ben.run("strategy")
    assert "Basic strategy: classic." in his.text
    assert await his.file() != await screen.file()
    assert "Surrender" in (await ada.play("Th 9c 6d 9s")).buttons

    await ada.press(screen, "My rules", "Use the table's rules", "Done")
    assert await his.file() == await screen.file()


async def test_my_rules_follow_me_make_no_wallet_and_are_erased(casino, ada):
    await pick_rules(ada.in_dms, "crockfords", double_after_split="False")
    assert "crockfords · Double after split: no" in (await ada.run("strategy")).text
    held = json.loads(await (await ada.press(await ada.run("privacy"), "Download")).file())
    assert held["practice_rules"] == {
        "book": "crockfords",
        "options": {"double_after_split": False},
    }
    assert not held["wallets"]
    await erase(ada)
    assert not await casino.db.read("SELECT 1 FROM practice_rules")


async def test_a_rule_is_explained_in_the_text_where_a_phone_shows_it_whole(ada):
    screen = await pick_rules(ada, "london")
    await ada.pick(screen, "hole_card", row=1)
    assert "With none, the dealer's second" in screen.text
