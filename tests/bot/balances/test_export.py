import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.balances import write
from bot.engine import WALLET_LIMIT
from tests.bot.balances.files import RAVI, ZOE, sheet_of

NAMES = st.text("aë😀1,;|\"'=+-@ ", max_size=32).map(lambda name: " ".join(name.split()))


def test_the_export_is_plain_csv():
    text = write([(ZOE, 123_456_700, "Zoë"), (RAVI, 5, "")])
    assert text == f"user_id,balance,name\n{ZOE},1234567,Zoë\n{RAVI},0.05,\n"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1+1", "a\n=1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_becomes_a_formula(name, delimiter):
    rows = csv.reader(write([(ZOE, 0, name)]).splitlines(), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, WALLET_LIMIT), NAMES), max_size=5))
def test_an_export_reads_back_as_it_was(accounts):
    rows = [(user, balance, name) for user, (balance, name) in enumerate(accounts, ZOE)]
    sheet = sheet_of(write(rows))
    assert (str(sheet.format), sheet.faults) == ("a Holecard export", [])
    assert [row[1:] for row in sheet.rows] == rows
