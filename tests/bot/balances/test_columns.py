"""The files that owners bring, and which of their columns make the balance."""

import json
import zipfile
from io import BytesIO

import openpyxl
import pytest

from bot.balances import LARGEST_FILE, Unclear, read, write
from bot.engine import Refusal
from tests.bot.balances.files import BROUGHT, GUILD, RAVI, ZOE, balances, sheet_of

BOTH = {ZOE: 150_000, RAVI: 25_000}
FIRST, SECOND = 812345678901234561, 823456789012345672


def brought(name, *columns):
    return read((BROUGHT / name).read_bytes(), GUILD, columns)


def workbook(*sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "used"),
    [
        ("pocket-bank.csv", "'pocket' plus 'bank'."),
        ("list-balance.json", "'balance'."),
        ("mainbank.json", "'wallet' plus 'bank'."),
        ("red-v2-bank.json", "'balance'."),
        ("workbook.xlsx", "'balance'."),
        ("excel-unicode-text.txt", "'balance'."),
        ("excel-1252.csv", "'balance'."),
    ],
)
def test_a_clear_file_is_read_unasked_and_its_columns_are_named(name, used):
    sheet = brought(name)
    assert (balances(sheet), sheet.faults) == (BOTH, [])
    assert str(sheet.columns).endswith(used)


@pytest.mark.parametrize(
    ("name", "column"), [("two-balances.csv", "new BALANCE"), ("list-balance-total.json", 2)]
)
def test_rival_columns_are_asked_about(name, column):
    with pytest.raises(Unclear, match="The balance could be"):
        brought(name)
    assert balances(brought(name, column)) == BOTH


@pytest.mark.parametrize(
    "headings",
    ["hoard,bank,xp", "cash,bank,vault", "cash,bank,total", "balance,Updated balance,xp"],
)
def test_no_part_of_a_balance_is_dropped_unasked(headings):
    with pytest.raises(Unclear):
        sheet_of(f"user_id,{headings}\n{ZOE},500,1000,7")


@pytest.mark.parametrize(
    ("name", "choices", "picked"),
    [
        (
            "economia-nested.json",
            ["economia.carteira", "economia.banco", "pets_count"],
            ["economia.carteira", "economia.banco"],
        ),
        ("balance-banco.json", ["saldo", "poupanca"], ["saldo", "poupanca"]),
        ("balances-and-levels-maps.json", ["balances", "levels.level", "levels.xp"], ["balances"]),
        ("server-list.json", ["walletMoney", "bankMoney"], ["walletMoney", "bankMoney"]),
        ("quickdb-prefixed.json", ["money", "bank", "daily"], ["money", "bank"]),
        ("mongoexport.jsonl", ["coins", "bank", "__v"], ["coins", "bank"]),
    ],
)
def test_an_unknown_shape_lists_every_column_of_numbers_and_asks(name, choices, picked):
    with pytest.raises(Unclear) as asked:
        brought(name)
    assert list(asked.value.choices.values()) == list(map(repr, choices))
    sheet = brought(name, *picked)
    assert (balances(sheet), sheet.faults) == ({FIRST: 150_000, SECOND: 25_000}, [])


@pytest.mark.parametrize(
    "account",
    [
        {"balance": "lots", "level": 3},
        {"gold": "1.5k", "level": 3},
        {"accounts": [{"sum": 5}], "level": 3},
    ],
)
def test_a_column_is_not_alone_because_the_balance_is_hard_to_find(account):
    with pytest.raises(Unclear):
        sheet_of(json.dumps({ZOE: account}))


def test_fractions_are_rounded_down_and_the_sheet_says_so():
    sheet = brought("float-money.json")
    assert (balances(sheet), sheet.faults) == ({FIRST: 150_074, SECOND: 25_063}, [])
    assert "rounded down" in str(sheet.columns)


def test_ids_that_javascript_rounded_are_refused():
    sheet = brought("js-rounded.json")
    assert (sheet.rows, ["id was rounded" in str(cause) for _, cause in sheet.faults]) == (
        [],
        [True] * 3,
    )


def test_an_empty_part_of_a_balance_is_nothing_but_an_empty_balance_is_a_fault():
    sheet = sheet_of(f"id,Cash,Bank\n{ZOE},300,\n{RAVI},,")
    assert balances(sheet) == {ZOE: 30_000}
    assert [(line, "missing" in str(cause)) for line, cause in sheet.faults] == [(3, True)]


def test_a_cut_amount_under_our_own_headings_is_a_bad_row_and_our_export_has_none():
    sheet = brought("cut-amount.csv")
    assert (balances(sheet), [fault.line for fault in sheet.faults]) == ({SECOND: 25_000}, [2])
    assert sheet_of(write([(ZOE, 100, "500")])).rows == [(2, ZOE, 100, "500")]


def test_a_balance_is_not_taken_for_a_total_without_a_row_that_shows_it():
    for cells in ('"1,500","2,000","3,000"', "1500,0,0"):
        with pytest.raises(Unclear):
            sheet_of(f"user_id,balance,bank,savings\n{ZOE},{cells}")


def test_names_survive_windows_and_other_servers_are_left_out():
    assert [row.name for row in brought("excel-1252.csv").rows] == ["Zoë", "José"]
    assert balances(brought("gid.csv")) == {ZOE: 150_000}
    assert balances(sheet_of(f"{GUILD},{ZOE},5\n{GUILD + 1},{RAVI},7")) == {ZOE: 500}


def test_an_amount_that_spills_into_the_notes_is_a_bad_row():
    sheet = brought("unquoted-thousands.csv", "balance")
    assert balances(sheet) == {RAVI: 25_000}
    assert "cut a cell in two" in str(sheet.faults[0].cause)
    assert not read(f"id,balance,wins\n{ZOE},5,120\n{RAVI},7,3".encode(), GUILD, [2]).faults


@pytest.mark.parametrize(
    "document",
    [
        {ZOE: 1500, RAVI: 250},
        {
            "version": 2,
            "users": {ZOE: {"id": ZOE, "coins": 1500}, RAVI: {"id": RAVI, "coins": 250}},
        },
        {GUILD: {"prefix": "!", "members": {ZOE: 1500, RAVI: 250}}, GUILD + 1: {}},
        {ZOE: {GUILD: {"money": 1500}, GUILD + 1: {"money": 9}}, RAVI: {GUILD: {"money": 250}}},
        {ZOE: {"economy": {"gold": [1500]}}, RAVI: {"economy": {"gold": [250]}}},
        {f"money_{GUILD}_{ZOE}": 1500, f"money_{GUILD}_{RAVI}": 250, f"money_{GUILD + 1}_{ZOE}": 9},
        {"data": [{"userID": ZOE, "bal": 1500}, {"userID": RAVI, "bal": 250}]},
    ],
)
def test_json_reads_the_same_however_it_is_nested(document):
    sheet = sheet_of(json.dumps(document))
    assert (balances(sheet), sheet.faults) == (BOTH, [])


def test_a_workbook_is_searched_for_its_table_and_an_id_kept_as_a_number_is_a_bad_row():
    table = [["Casino"], [], ["id", "chips"], [str(ZOE), 0.1 + 0.2], [RAVI, 5]]
    sheet = read(workbook([["Read me"]], table), GUILD)
    assert balances(sheet) == {ZOE: 30}
    assert [(line, "id was rounded" in str(cause)) for line, cause in sheet.faults] == [(5, True)]


def test_the_limit_on_size_holds_for_what_a_workbook_unpacks_to():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (LARGEST_FILE + 1))
    with pytest.raises(Refusal, match="unpacks to over 25 MB"):
        read(file.getvalue(), GUILD)
