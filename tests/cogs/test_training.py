import json

from bot.casino import Casino
from bot.casino.progress import Badge
from bot.client import Holecard
from bot.learning.counting import Count
from bot.runtime.shards import Shards
from bot.store import progress


async def downloaded(person):
    file = await (await person.press(await person.run("privacy"), "Download")).file()
    return json.loads(file)["wallets"][0]["training"]


async def test_a_mistake_at_the_table_is_drilled_counted_once_and_erased(casino, ada, worker):
    await ada.play("Th 6c 3d Ts 9h", "Hit")
    drill, older = await ada.run("train"), await ada.run("train", drill="pairs")
    twin = await ada.run("train")
    assert drill.is_private
    assert "hard 13, against `6" in drill.text
    assert "wrong at the table" in drill.text
    cards = drill.text.split("### ")[2].splitlines()[0]

    await casino.env.restart_bot(Holecard(casino.db, Shards(), worker))
    await ada.press(drill, "Hit", "Hit")
    assert "counted once" in drill.text
    verdict, question = drill.text.split("What is your move?")
    assert f"**Stand** is right. You chose Hit.\n{cards}\nA hit busts" in verdict
    assert cards not in question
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


async def test_counting_in_dms_leads_to_the_true_count_and_its_badge(casino, ada):
    ada = ada.in_dms
    drill = await ada.run("train", drill="counting")
    assert await ada.player() is None
    while "Divided by the decks left" not in drill.text:
        count = Count.of(drill.rows[0][0]["custom_id"].split(":")[3])
        await ada.press(drill, drill.buttons[count.choices.index(count.answer)])
        assert "✅" in drill.text
        await casino.wait(1)
    player = await ada.player()
    won = await progress.read(casino.db, Casino(), player.id, casino.env.now().timestamp())
    assert Badge.COUNTER in won.badges
    assert not player.listed


async def test_there_is_no_surrender_to_drill_where_the_rules_have_none(ada, owner):
    await owner.run("casino rules", surrender="none")
    assert "have no surrender" in (await ada.run("train", drill="surrender")).text
    assert "Surrendering" not in (await ada.run("train")).buttons
