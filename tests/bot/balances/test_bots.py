import json

import pytest

from bot.balances import Row, read
from bot.engine import Refusal
from tests.bot.balances.files import GUILD, MING, OLU, RAVI, SAMPLES, ZOE, balances, sheet_of

LEADERBOARD = (SAMPLES / "unbelievaboat.json").read_text("utf-8")
BANK = (SAMPLES / "red-bank.json").read_text("utf-8")


def test_the_sample_leaderboard_is_read_with_its_lines():
    sheet = sheet_of(LEADERBOARD)
    assert (str(sheet.format), sheet.faults) == ("an UnbelievaBoat leaderboard", [])
    assert sheet.rows == [
        Row(2, OLU, 123_456_700, ""),
        Row(3, ZOE, 150_000, ""),
        Row(4, MING, 0, ""),
    ]


def test_a_bare_list_reads_like_a_page():
    bare = json.dumps(json.loads(LEADERBOARD)["users"])
    assert balances(sheet_of(bare)) == balances(sheet_of(LEADERBOARD))


def test_one_page_of_several_says_so():
    assert "one page of an" in str(sheet_of(LEADERBOARD.replace('pages": 1', 'pages": 3')).format)


def test_without_a_total_cash_and_bank_are_added_exactly():
    sheet = sheet_of(f'[{{"user_id": {ZOE}, "cash": 0.1, "bank": 1.2E+3}}]')
    assert balances(sheet) == {ZOE: 120_010}


@pytest.mark.parametrize(
    ("total", "cause"),
    [
        ('"Infinity"', "not a number"),
        ("-Infinity", "not a number"),
        ("NaN", "not a number"),
        ("true", "not a number"),
        ("null", "missing"),
        ("-1", "negative"),
        (str(2**63 - 1), "over 1,000,000,000,000"),
    ],
)
def test_a_bad_entry_is_named_with_its_line_and_user(total, cause):
    sheet = sheet_of(LEADERBOARD.replace('"total": 1500', f'"total": {total}'))
    assert set(balances(sheet)) == {OLU, MING}
    [fault] = sheet.faults
    assert fault.line == 3
    assert str(ZOE) in str(fault.cause)
    assert cause in str(fault.cause)


def test_an_item_that_is_not_a_user_is_a_fault():
    [fault] = sheet_of(f'[{{"user_id": "{ZOE}", "total": 1}}, null]').faults
    assert "id is missing" in str(fault.cause)


def test_a_red_bank_gives_this_servers_accounts_only():
    sheet = sheet_of(BANK)
    assert (str(sheet.format), sheet.faults) == ("a Red-DiscordBot bank", [])
    assert sheet.rows == [Row(5, ZOE, 150_000, "Zoë"), Row(6, OLU, 123_456_700, "Olu")]
    assert balances(read(BANK.encode(), GUILD + 1)) == {ZOE: 4200}


def test_a_global_red_bank_gives_its_users():
    settings = json.loads(BANK)
    [bank] = settings.values()
    bank["USER"] = {RAVI: {"name": "Ravi", "balance": 7}}
    assert RAVI not in balances(sheet_of(json.dumps(settings)))
    bank["GLOBAL"]["is_global"] = True
    assert balances(sheet_of(json.dumps(settings))) == {RAVI: 700}


def test_a_red_bank_without_this_server_names_one_that_it_has():
    with pytest.raises(Refusal, match=f"such as '{GUILD}'"):
        read(BANK.encode(), 5)


def test_a_repeated_key_is_a_duplicate():
    sheet = sheet_of(BANK.replace(str(OLU), str(ZOE)))
    assert (sheet.rows, [fault.line for fault in sheet.faults]) == ([], [5, 6])


def test_brackets_and_broken_characters_in_a_name_upset_nothing():
    sheet = sheet_of(BANK.replace(r"Zo\u00eb", r"}\"\ud800" + "[" * 25))
    assert [(row.line, row.name) for row in sheet.rows] == [(5, '}" ' + "[" * 25), (6, "Olu")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEADERBOARD[:150], "broken at line 3"),
        ("// saved today\n" + LEADERBOARD, "broken at line 1"),
        ('{"prefix": "!"}', "No column holds user ids"),
        ('[{"a": 1}]', "No column holds user ids"),
        ('{"1": {"GLOBAL": {}}}', "No column holds user ids"),
    ],
    ids=["cut short", "a comment", "another object", "another list", "another cog"],
)
def test_other_json_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        sheet_of(text)
