import json

from bot.client import Holecard
from bot.runtime.shards import Shards


async def downloaded(person):
    file = await (await person.press(await person.run("privacy"), "Download")).file()
    return json.loads(file)["wallets"][0]["training"]


async def test_a_mistake_at_the_table_is_drilled_counted_once_and_erased(casino, ada, worker):
    await ada.play("Th 6c 3d Ts 9h", "Hit")
    drill, older = await ada.run("train"), await ada.run("train", drill="pairs")
    twin = await ada.run("train")
    assert drill.is_private
    assert drill.message.content.startswith("Dealer `6")
    assert drill.message.content.endswith("**13**")
    assert "wrong at the table" in drill.text
    cards = drill.message.content

    await casino.env.restart_bot(Holecard(casino.db, Shards(), worker))
    await ada.double_tap(drill, "Hit")
    assert "13 against `6" in drill.text
    assert "You chose Hit. The answer was **Stand**.\n> A hit busts" in drill.text
    assert drill.message.content != cards
    await ada.press(twin, "Stand")
    assert twin.text in drill.text
    await ada.press(older, "Stand")
    assert "out of date" in older.text

    chart = await ada.press(drill, "Progress")
    assert chart.is_private
    assert chart.id != drill.id
    assert "Right answers: 0 of 1" in chart.text
    assert (await chart.file()).startswith(b"\x89PNG")
    assert [(c["points"], c["up"]) for c in (await downloaded(ada))["cells"]] == [(13, 6)]

    asked = await ada.run("privacy")
    await ada.press(asked, "Erase…", "Erase everything")
    for table in ("trainees", "memories"):
        assert not await casino.db.read(f"SELECT * FROM {table}")


async def test_there_is_no_surrender_to_drill_where_the_rules_have_none(ada, owner):
    await owner.run("casino rules", surrender="none")
    assert "have no surrender" in (await ada.run("train", drill="surrender")).text
    assert "Surrender" not in (await ada.run("train")).buttons
