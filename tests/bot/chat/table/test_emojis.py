from asyncio import sleep

from bot.chat.table import emojis
from tests.support.venue import Venue

UPLOAD = "POST", "/emojis"
ALL = len(emojis.NAMES)


def uploads(world):
    return [r.body["name"] for r in world.requests if r.path.endswith("/emojis") and r.body]


async def test_an_upload_cut_short_by_a_crash_resumes_and_text_serves_meanwhile(rig, stack):
    venue = Venue(rig, stack)
    venue.faults.delay(*UPLOAD, 1, times=ALL)
    await rig.start()
    hand = await venue.solo_hand()
    assert "`5♥` `6♣`" in hand.text
    await sleep(20)
    await rig.crash()
    assert 0 < len(rig.world.emojis) < ALL

    await rig.start()
    await sleep(ALL)
    assert sorted(uploads(rig.world)) == sorted(rig.world.emojis)
    assert len(rig.world.emojis) == ALL
    await venue.ann.press(hand, "Hit")
    assert "<:5h_2:" in hand.text


async def test_a_hand_has_pictures_as_soon_as_its_own_cards_are_up(rig, stack):
    venue = Venue(rig, stack)
    venue.faults.delay(*UPLOAD, 72, times=ALL)  # fifty an hour
    await rig.start()
    await sleep(4 * 72 + 1)
    back, first, second, up = rig.world.emojis
    hand = await venue.solo_hand(f"{first[:2]} {up[:2]} {second[:2]} 9s")
    assert back == "back_2"
    assert all(f"<:{name}:" in hand.text for name in (back, first, second, up))


async def test_a_process_that_may_not_upload_uses_what_is_there_and_looks_again(rig):
    rig.upload_cards()
    await rig.start()
    last, faces = rig.world.emojis.popitem(), {}
    rig.bot.background.start(emojis.fetch(rig.bot, rig.bot.worker, False, faces))
    await sleep(1)
    assert len(faces) == ALL - 1
    rig.world.emojis.update([last])
    await sleep(emojis.FIRST_WAIT_SECONDS)
    assert len(faces) == ALL
    assert uploads(rig.world) == []


async def test_an_upload_that_discord_spoils_is_taken_up_again(rig, stack):
    venue = Venue(rig, stack)
    venue.faults.drop(*UPLOAD, after=True)
    venue.faults.fail(*UPLOAD, 500, after=True)
    venue.faults.fail(*UPLOAD, 503)
    await rig.start()
    hand = await venue.solo_hand()
    assert "`5♥` `6♣`" in hand.text
    await sleep(110)
    await venue.ann.press(hand, "Hit")
    assert "<:5h_2:" in hand.text
    assert len(rig.world.emojis) == ALL


def upload_the_old_set(world):
    for name in emojis.OLD_NAMES:
        world.emojis[name] = {"id": str(world.snowflake()), "name": name}


async def test_old_pictures_serve_until_their_successors_are_up(rig, stack):
    venue = Venue(rig, stack)
    upload_the_old_set(rig.world)
    venue.faults.delay(*UPLOAD, 60)
    await rig.start()
    await sleep(1)
    hand = await venue.solo_hand()
    assert "<:5h:" in hand.text
    await sleep(70)
    await venue.ann.press(hand, "Hit")
    assert "<:5h_2:" in hand.text


async def test_old_pictures_outlast_the_hands_that_may_show_them(rig, stack, monkeypatch):
    monkeypatch.setattr(emojis, "LONGEST_WAIT_SECONDS", 5)
    monkeypatch.setattr(emojis, "OLD_KEPT_SECONDS", 10)
    venue = Venue(rig, stack)
    upload_the_old_set(rig.world)
    await rig.start()
    hand = await venue.solo_hand()
    await sleep(25)
    assert len(rig.world.emojis) == ALL + len(emojis.OLD_NAMES)
    await venue.ann.press(hand, "Stand")
    await sleep(10)
    assert set(rig.world.emojis) == set(map(emojis.uploaded_name, emojis.NAMES))
