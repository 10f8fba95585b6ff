"""The files that owners bring, and which of their columns make the balance."""

import json
import zipfile
from io import BytesIO

import openpyxl
import pytest

from bot.balances import LARGEST_FILE, Unclear, read
from bot.engine import Refusal
from tests.balances.files import BROUGHT, GUILD, RAVI, ZOE, balances, sheet_of

BOTH = {ZOE: 150_000, RAVI: 25_000}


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
        ("red-v2-bank.json", "'balance', where 'server_id' is this server."),
        ("workbook.xlsx", "'balance'."),
        ("excel-unicode-text.txt", "'balance'."),
        ("excel-1252.csv", "'balance'."),
    ],
)
def test_a_clear_file_is_read_unasked_and_its_columns_are_named(name, used):
    sheet = brought(name)
    assert (balances(sheet), sheet.faults) == (BOTH, [])
    assert sheet.columns.endswith(used)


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
    ("headings", "cells"),
    [
        ("balance,games,referrals", "1500,120,7"),
        ("wallet,bank,bank_limit", "500,1000,5000"),
        ("balance,bank,total", "500,1000,1500"),
        ("bank,total,level", "1000,1500,3"),
    ],
)
def test_a_column_that_is_no_rival_raises_no_question(headings, cells):
    assert balances(sheet_of(f"user_id,{headings}\n{ZOE},{cells}")) == {ZOE: 150_000}


def test_a_balance_is_not_taken_for_a_total_without_a_row_that_shows_it():
    for cells in ('"1,500","2,000","3,000"', "1500,0,0"):
        with pytest.raises(Unclear):
            sheet_of(f"user_id,balance,bank,savings\n{ZOE},{cells}")


def test_names_survive_windows_and_other_servers_are_left_out():
    assert [row.name for row in brought("excel-1252.csv").rows] == ["Zoë", "José"]
    assert balances(brought("gid.csv")) == {ZOE: 150_000}
    assert balances(sheet_of(f"{GUILD},{ZOE},5\n{GUILD + 1},{RAVI},7")) == {ZOE: 500}


def test_an_amount_that_spills_into_the_notes_is_a_bad_row():
    sheet = brought("unquoted-thousands.csv")
    assert balances(sheet) == {RAVI: 25_000}
    assert "may be '1,500'" in sheet.faults[0].cause
    assert not sheet_of(f"id,balance,wins\n{ZOE},5,120\n{RAVI},7,3").faults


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
        {ZOE: {"money": {"cash": 500, "bank": 1000}}, RAVI: {"money": {"cash": 250, "bank": 0}}},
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
    assert [(line, "rounded the id" in cause) for line, cause in sheet.faults] == [(5, True)]


def test_the_limit_on_size_holds_for_what_a_workbook_unpacks_to():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (LARGEST_FILE + 1))
    with pytest.raises(Refusal, match="unpacks to over 25 MB"):
        read(file.getvalue(), GUILD)
