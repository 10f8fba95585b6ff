"""The people in tests/cases/imports, and short ways to read a file about them."""

from bot.balances import read
from tests.support import CASES_FOLDER

SAMPLES = CASES_FOLDER / "imports"
BROUGHT = SAMPLES.with_name("files")
GUILD = 700000000000000001
ZOE, RAVI, MING, OLU = range(810000000000000001, 810000000000000005)


def sheet_of(text):
    return read(text.encode(), GUILD)


def balances(sheet):
    return {row.user_id: row.balance for row in sheet.rows}
