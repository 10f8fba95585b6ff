from asyncio import sleep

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
