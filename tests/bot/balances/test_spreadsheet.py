import pytest

from bot.balances import Row, read
from bot.engine import Refusal
from tests.bot.balances.files import GUILD, MING, OLU, RAVI, SAMPLES, ZOE, balances, sheet_of

SAVED = {
    "semicolons and decimal commas": f"id;balance\n{ZOE};1.500\n{RAVI};250,50",
    "tabs": f"id\tbalance\n{ZOE}\t1,500\n{RAVI}\t250.5",
    "a byte order mark and CRLF": f"\ufeffuser_id,balance\r\n{ZOE},1500\r\n{RAVI},250.5\r\n",
    "bare carriage returns": f"id,balance\r{ZOE},1500\r{RAVI},250.5",
    "a sep line": f"sep=;\nid;balance\n{ZOE};1500\n{RAVI};250,5",
    "titles and gaps": f"[EU] Casino,\nServer,{GUILD}\n,\nid,chips\n\n{ZOE},1500\n,\n{RAVI},250.5",
    "other headings": f"COINS ($),Discord ID\n1500,{ZOE}\n250.5,{RAVI}",
    "headings in another language": f"Liste\nKennung;Vermögen\n{ZOE};1500\n{RAVI};250,5",
    "no header": f"1500,Zoë,{ZOE}\n250.5,Ravi,{RAVI}",
    "ids kept as text": f'id,balance\n\'{ZOE},1500\n="{RAVI}",250.5',
    "mentions": f"member,balance\n<@{ZOE}>,1500\n<@!{RAVI}>,250.5",
    "ids with every digit": f"id;balance\n{ZOE:,};1500\n{RAVI}.0;250.5",
    "cash and bank": f"id,cash,bank\n{ZOE},-500,2000\n{RAVI},0.5,250",
    "a leaderboard": f"rank,id,cash,bank,total\n1,{ZOE},,,1500\n2,{RAVI},0.5,250,250.5",
    "padding": f' id , balance \n {ZOE} , "1,500.00" \n {RAVI} , 250.5 ,',
    "a sum at the foot": f"id,name,balance\n{ZOE},Zoë,1500\n{RAVI},Ravi,250.5\n,Total,1750.5",
    "two files joined": f"id,balance\n{ZOE},1500\nid,balance\n{RAVI},250.5",
    "a code block": f"```csv\nid,balance\n{ZOE},1500\n{RAVI},250.5\n```\n",
    "several servers": (
        f"guild_id,user_id,money\n{GUILD},{ZOE},1500\n{GUILD + 1},{ZOE},7\n{GUILD},{RAVI},250.5"
    ),
}


def test_the_sample_spreadsheet_is_read():
    sheet = read((SAMPLES / "balances.csv").read_bytes(), GUILD)
    assert (str(sheet.format), sheet.faults) == ("a spreadsheet", [])
    assert sheet.rows == [
        Row(2, ZOE, 150_000, "Zoë"),
        Row(3, RAVI, 25_050, "Ravi"),
        Row(4, MING, 0, "Ming"),
        Row(5, OLU, 123_456_700, "Olu"),
    ]


@pytest.mark.parametrize("way", SAVED)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(way):
    sheet = sheet_of(SAVED[way])
    assert (balances(sheet), sheet.faults) == ({ZOE: 150_000, RAVI: 25_050}, [])


@pytest.mark.parametrize(
    ("cell", "balance"),
    [
        *((f"1{mark}234{mark}567", 123_456_700) for mark in ",. \u00a0\u202f'’"),
        ("12,34,567", 123_456_700),
        ("1 234,5 €", 123_450),
        ("$1,234.56", 123_456),
        ("CHF 1'234.50", 123_450),
        ("🪙 20 chips", 2000),
        ("$ -", 0),
        (".5", 50),
        ("0.290", 29),
        ("1.234567E+06", 123_456_700),
        ("999999999999.99", 10**14 - 1),
        ("1000000000000", 10**14),
    ],
)
def test_an_amount_is_read_exactly(cell, balance):
    assert balances(sheet_of(f"id;balance\n{ZOE};{cell}")) == {ZOE: balance}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("8.1E+17;5", "rounded to '8.1E+17'"),
        ("8,1E+17;5", "id was rounded"),
        ("810000000000000000.00;5", "id was rounded"),
        ("12345;5", "'12345' is not a Discord id"),
        (f"{2**63};5", "not a Discord id"),
        (";5", "id is missing"),
        (f"{RAVI}", "balance is missing"),
        (f"{RAVI};-0.01", "negative"),
        (f"{RAVI};($5)", "negative"),
        (f"{RAVI};Infinity", "not a number"),
        (f"{RAVI};NaN", "not a number"),
        (f"{RAVI};1.5k", "not a number"),
        (f"{RAVI};1,2,3", "not a number"),
        (f"{RAVI};{'9' * 4500}", "not a number"),
        (f"{RAVI};1000000000000.01", "over 1,000,000,000,000"),
        (f"{RAVI};1e999", "over 1,000,000,000,000"),
        (f"{RAVI};1.23457E+11", "was shortened"),
        (f"{RAVI};1,500", "could be 1500 or 1.5"),
        (f"{RAVI};5;6", "cut a cell in two"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_row_is_named_with_its_line_and_cause(row, cause):
    sheet = sheet_of(f"id;balance\n{ZOE};1\n\n{row}\n{MING};2")
    assert balances(sheet) == {ZOE: 100, MING: 200}
    [fault] = sheet.faults
    assert fault.line == 4
    assert cause in str(fault.cause)
    assert len(str(fault.cause)) < 250


def test_a_file_with_both_decimal_marks_settles_nothing():
    sheet = sheet_of(f"id;balance\n{ZOE};1,5\n{RAVI};2.5\n{MING};1.500")
    assert balances(sheet) == {ZOE: 150, RAVI: 250}
    assert "could be 1500 or 1.5" in str(sheet.faults[0].cause)


def test_an_amount_cut_in_two_by_its_comma_is_not_read_as_its_first_part():
    sheet = sheet_of(f"user_id,balance,name\n{ZOE},1,500,\n{RAVI},2,500,Ravi")
    assert (sheet.rows, [fault.line for fault in sheet.faults]) == ([], [2, 3])


def test_a_bad_first_row_is_not_taken_for_a_header():
    sheet = sheet_of(f"Zoë,1500\n{RAVI},5\n{MING},6")
    assert [fault.line for fault in sheet.faults] == [1]


def test_rows_behind_an_unclosed_quotation_mark_are_not_lost_silently():
    [fault] = sheet_of(f'id,balance,name\n{ZOE},1,"Zoë\n{RAVI},2,Ravi').faults
    assert fault.line == 2
    assert "quotation mark" in str(fault.cause)


def test_a_name_on_two_lines_is_tidied_and_the_count_of_lines_holds():
    sheet = sheet_of(f'id,balance,name\n{ZOE},1,"Zoë\nB"\n{RAVI},2,{"x" * 40}')
    assert sheet.rows == [Row(2, ZOE, 100, "Zoë B"), Row(4, RAVI, 200, "x" * 32)]


def test_ids_that_all_end_in_zeros_were_rounded_but_one_may_by_chance():
    ids = [810000000000001000, 810000000000002000, 810000000000003000]
    rows = "".join(f"{user},5\n" for user in ids)
    assert ["id was rounded" in str(fault.cause) for fault in sheet_of(rows).faults] == [True] * 3
    assert len(sheet_of(f"810000000000001000,5\n{ZOE},5\n{RAVI},5").rows) == 3


def test_a_duplicate_that_agrees_is_imported_once():
    sheet = sheet_of(f"id,balance\n{ZOE},5\n<@{ZOE}>,5.00")
    assert [row.line for row in sheet.rows] == [2]
    assert sheet.faults == []


@pytest.mark.parametrize("last", ["6", "-5"])
def test_no_copy_is_imported_if_duplicates_disagree(last):
    sheet = sheet_of(f"id,balance\n{ZOE},5\n{ZOE},5\n{RAVI},1\n{ZOE},{last}")
    assert balances(sheet) == {RAVI: 100}
    assert [fault.line for fault in sheet.faults] == [2, 3, 5]
    assert "a different balance" in str(sheet.faults[0].cause)


def test_a_lone_column_of_numbers_is_taken_and_named():
    assert str(sheet_of(f"id,town,gold\n{ZOE},Oslo,5").columns).endswith("balances from 'gold'.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"id,chips,coins\n{ZOE},1,2", "could be 'chips' or 'coins'"),
        (f"id,balance,bank\n{ZOE},1,2", "could be 'balance' or 'bank'"),
        (f"id,old balance,new balance\n{ZOE},1,2", "could be 'old balance' or 'new balance'"),
        (f"{ZOE},10,20", "could be column 2 or column 3"),
        (f"from,to,balance\n{ZOE},{RAVI},1", "user id could be 'from' or 'to'"),
        (f"id,level,gold\n{ZOE},3,5", "could be 'level' or 'gold'"),
        (f"id,name\n{ZOE},Zoë", "No column holds balances"),
        ("name,balance\nZoë,5", "No column holds user ids"),
        (f"server,user,balance\n{GUILD + 1},{ZOE},5", f"such as '{GUILD + 1}'"),
        (f"server,user,balance\n7E+17,{ZOE},5", "such as '7E"),
    ],
)
def test_a_spreadsheet_whose_columns_are_in_doubt_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        sheet_of(text)


@pytest.mark.parametrize("rows", ['{},"1,500"\n{},300', "{};1.500\n{};300", "{}\t1,500\n{}\t300"])
def test_whole_balances_with_thousands_marks_go_by_the_delimiter(rows):
    sheet = sheet_of(rows.format(ZOE, RAVI))
    assert ([row.balance for row in sheet.rows], sheet.faults) == ([150_000, 30_000], [])


def test_rounded_ids_are_named_among_whole_ones():
    sheet = sheet_of(f"id,balance\n810000000000123000,5\n{ZOE},5\n710000000456789000,5")
    assert [row.user_id for row in sheet.rows] == [ZOE]
    assert [(fault.line, "rounded" in str(fault.cause)) for fault in sheet.faults] == [
        (2, True),
        (4, True),
    ]


def test_chips_lost_are_not_taken_for_a_balance():
    with pytest.raises(Refusal, match="'Chips lost' or 'Points'"):
        sheet_of(f"user_id,Chips lost,Points\n{ZOE},5,70")
