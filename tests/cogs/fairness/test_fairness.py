"""These rounds come from real shuffles, unless a test names its cards."""

import json
import re
import subprocess
import sys
from importlib.resources import files

import pytest
from typer.testing import CliRunner

from bot.cli import app


def hashes(shown):
    return re.findall(r"\b[0-9a-f]{64}\b", shown.text)


async def finish(person, hand):
    while moves := {"Insure", "Split", "Stand"} & set(hand.buttons):
        await person.press(hand, min(moves))


async def proof_of_a_round(person):
    await finish(person, await person.run("blackjack", bet="11"))
    return json.loads(await (await person.run("verify")).file())


def verify(text):
    return CliRunner().invoke(app, ["verify", "-"], input=text, catch_exceptions=False)


async def test_the_hash_is_public_before_the_bet_and_the_secret_only_after(ada):
    hand = await ada.run("blackjack", bet="10")
    await finish(ada, hand)
    assert "had not been shown" in (await ada.run("verify")).text
    promised = hashes(await ada.run("fair"))[0]
    assert promised[:32] not in hand.text
    await ada.press(hand, "Again")
    await finish(ada, hand)
    verdict = await ada.run("verify")
    assert "It was shown" in verdict.text
    text = (await verdict.file()).decode()
    proof = json.loads(text)
    assert hashes(verdict) == [promised, proof["secret"]]
    assert proof["hash"] == promised
    assert verify(f"Round 1\n```json\n{text}\n```").exit_code == 0  # as older messages have it
    await ada.press(hand, "Again")
    await finish(ada, hand)
    assert "had not been shown" in (await ada.run("verify")).text


async def test_fair_gives_the_hash_of_a_tournament_that_one_has_joined(ada, ben, owner):
    lobby = await owner.run("tournament start")
    await ada.press(lobby, "Join")
    assert [len(hashes(await each.run("fair"))) for each in (ada, ben)] == [3, 2]


async def test_a_seed_goes_into_the_salt_after_the_bets_id(ada):
    await ada.run("fair", seed="my lucky 7")
    proof = await proof_of_a_round(ada)
    assert proof["salt"] == f"{proof['id']},my lucky 7"
    assert "Seed `my lucky 7`" in (await ada.run("verify")).text
    assert "1 to 32 letters" in (await ada.run("fair", seed="`a`,b")).text
    await ada.run("fair", seed="None")
    proof = await proof_of_a_round(ada)
    assert proof["salt"] == proof["id"]


async def test_an_altered_proof_fails(ada):
    await ada.run("fair", seed="lucky")
    proof = await proof_of_a_round(ada)
    assert verify(json.dumps(proof)).exit_code == 0

    def other(cards):
        return ("2c" if cards[:2] != "2c" else "3c") + cards[2:]

    for change in (
        {"cards": other(proof["cards"])},
        {"dealer": other(proof["dealer"])},
        {"hands": [[other(proof["hands"][0][0]), *proof["hands"][0][1:]]]},
        {"salt": proof["salt"] + "x"},
        {"hash": proof["hash"][::-1]},
        {"secret": proof["secret"][::-1]},
        {"secret": "xyz"},
        {"id": "1"},
        {"start": 1},
        {"start": 10**12},
        {"net": [999]},
    ):
        result = verify(json.dumps(proof | change))
        assert result.exit_code == 1, change
        assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("retire", ["casino close", "casino rules"])
async def test_the_attached_checker_agrees_with_real_rounds(casino, ada, ben, owner, retire):
    await owner.run("casino shoe", lasting=True)
    await ben.run("fair", seed="ben")
    for _ in range(2):
        await ada.run("bet", amount="5")
        await ben.run("bet", amount="5")
        await casino.wait(120)
    assert "still in use" in (await ada.run("verify")).text
    in_fair = hashes(await ada.run("fair"))
    await owner.run(retire, **({"decks": 2} if "rules" in retire else {}))
    proof, checker = (await ada.run("verify")).message.attachments
    shared, code = json.loads(await proof.read()), await checker.read()
    assert code == (files("data") / checker.filename).read_bytes()
    assert shared["start"] > 0
    assert shared["hash"] in in_fair
    assert shared["salt"].endswith(",ben")

    def check(proof):
        command = [sys.executable, "-I", "-c", code.decode()]
        return subprocess.run(command, input=json.dumps(proof).encode(), capture_output=True)

    assert check(shared).returncode == 0
    assert check(await proof_of_a_round(ada)).returncode == 0
    assert b"cards differ" in check(shared | {"salt": "1"}).stderr
    assert b"hash differs" in check(shared | {"secret": "00"}).stderr
    assert b"not a proof" in check([]).stderr


async def test_a_round_is_found_by_number_but_only_where_it_was_played(casino, ada, ben):
    number, private = (
        (await proof_of_a_round(ada))["id"],
        (await proof_of_a_round(ada.in_dms))["id"],
    )
    [choice] = await ada.actor.autocomplete(casino.channel, "verify", "round", "")
    assert choice["value"] == number
    assert "✅" in (await ada.run("verify", round=f"Round #{number}")).text
    for person, round in ((casino.abroad(ada)[0], number), (ben.in_dms, private), (ben, "9" * 30)):
        assert "No round here" in (await person.run("verify", round=round)).text


async def test_fair_during_a_hand_gives_the_hash_that_verify_will_reveal(casino, ada):
    for deal, heading in (
        (ada.play, "Solo"),
        (lambda cards: casino.seat(cards, ada), "This channel's table"),
    ):
        hand = await deal("Th 9c Kd 9s")
        during = await ada.run("fair")
        await ada.press(hand, "Stand")
        proof = json.loads(await (await ada.run("verify")).file())
        assert f"{heading}\nShoe in use: `{proof['hash']}`" in during.text
        assert "in use" not in (await ada.run("fair")).text
