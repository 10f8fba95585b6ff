import random
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest

from bot.balances import LARGEST_FILE, MOST_ROWS, read
from bot.engine import WALLET_LIMIT, Refusal
from tests.bot.balances.files import GUILD, SAMPLES, ZOE


def workbook():
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return file.getvalue()


UNREADABLE = {
    "empty": (lambda: b"\xef\xbb\xbf \n", "is empty"),
    "a broken workbook": (workbook, "Save it as CSV"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\r", "Save it as CSV"),
    "too large": (lambda: b" " * (LARGEST_FILE + 1), "over 25 MB"),
    "too many rows": (lambda: f"{ZOE},5\n".encode() * (MOST_ROWS + 1), "over 250,000 rows"),
    "too many lines": (lambda: b"id,balance" + b"\n" * 5 * MOST_ROWS, "over 1,048,576 lines"),
    "too many values": (lambda: b'["' + b'","' * 11 * MOST_ROWS + b'"]', "over 1,000,000 cells"),
    "too long a line": (lambda: b"x" * 10_000, "Line 1 is too long"),
    "too wide": (lambda: b"id,balance" + b"," * 3000, "over 2,000 columns"),
    "too deep": (lambda: b"[" * 100_000, "nested too deep"),
    "an open quotation": (lambda: b'id,balance\n"' + b"x\n" * 100_000, "line 2 is never closed"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_with_the_reason(kind):
    make, message = UNREADABLE[kind]
    with pytest.raises(Refusal, match=message):
        read(make(), GUILD)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_each_encoding_gives_the_same_names_and_amounts(encoding):
    sheet = read(f"id;name;balance\n{ZOE};Zoë;1\u00a0500 €".encode(encoding), GUILD)
    assert sheet.rows == [(2, ZOE, 150_000, "Zoë")]


@pytest.mark.parametrize("sample", ["balances.csv", "unbelievaboat.json", "red-bank.json"])
def test_a_damaged_file_is_refused_or_gives_only_sound_rows(sample):
    dice = random.Random(sample)
    rows_seen = 0
    for _ in range(500):
        data = bytearray((SAMPLES / sample).read_bytes())
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(data))
            data[at : at + dice.randrange(4)] = dice.choices(b'{}[]",;:.-eE+09\\\n\r \xff', k=2)
        with suppress(Refusal):
            rows = read(bytes(data), GUILD).rows
            assert all(0 <= row.balance <= WALLET_LIMIT and row.user_id < 2**63 for row in rows)
            assert len({row.user_id for row in rows}) == len(rows)
            rows_seen += len(rows)
    assert rows_seen > 50


def test_a_file_with_too_many_bad_rows_is_refused_with_one_of_them(monkeypatch):
    monkeypatch.setattr("bot.balances.sheet.MOST_FAULTS", 1)
    with pytest.raises(Refusal, match="Line 3: The balance '-2' is negative"):
        read(b"id,balance\n810000000000000001,-1\n810000000000000002,-2", 1)
