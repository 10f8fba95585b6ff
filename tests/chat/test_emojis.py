from asyncio import sleep

from bot.chat import emojis
from tests.chat.casino import Casino

UPLOAD = "POST", "/emojis"


def uploads(world):
    return [r.body["name"] for r in world.requests if r.path.endswith("/emojis") and r.body]


async def test_an_upload_cut_short_by_a_crash_resumes_and_text_serves_meanwhile(rig, stack):
    casino = Casino(rig, stack)
    casino.faults.delay(*UPLOAD, 1, times=53)
    await rig.start()
    hand = await casino.solo_hand()
    assert "`5♥` `6♣`" in hand.text
    await sleep(20)
    await rig.crash()
    assert 0 < len(rig.world.emojis) < 53

    await rig.start()
    await sleep(40)
    assert sorted(uploads(rig.world)) == sorted(rig.world.emojis)
    assert len(rig.world.emojis) == 53
    await casino.ann.press(hand, "Hit")
    assert "<:5h:" in hand.text


async def test_a_hand_has_pictures_as_soon_as_its_own_cards_are_up(rig, stack):
    casino = Casino(rig, stack)
    casino.faults.delay(*UPLOAD, 72, times=53)  # fifty an hour
    await rig.start()
    await sleep(4 * 72 + 1)
    back, first, second, up = rig.world.emojis
    hand = await casino.solo_hand(f"{first} {up} {second} 9s")
    assert back == "back"
    assert all(f"<:{name}:" in hand.text for name in (back, first, second, up))


async def test_a_process_that_may_not_upload_uses_what_is_there_and_looks_again(rig):
    rig.upload_cards()
    await rig.start()
    last, faces = rig.world.emojis.popitem(), {}
    rig.bot.background.start(emojis.fetch(rig.bot, rig.bot.worker, False, faces))
    await sleep(1)
    assert len(faces) == 52
    rig.world.emojis.update([last])
    await sleep(emojis.FIRST_WAIT_SECONDS)
    assert len(faces) == 53
    assert uploads(rig.world) == []


async def test_an_upload_that_discord_spoils_is_taken_up_again(rig, stack):
    casino = Casino(rig, stack)
    casino.faults.drop(*UPLOAD, after=True)
    casino.faults.fail(*UPLOAD, 500, after=True)
    casino.faults.fail(*UPLOAD, 503)
    await rig.start()
    hand = await casino.solo_hand()
    assert "`5♥` `6♣`" in hand.text
    await sleep(110)
    await casino.ann.press(hand, "Hit")
    assert "<:5h:" in hand.text
    assert len(rig.world.emojis) == 53
