"""Small workbooks that describe vast tables."""

import tracemalloc
import zipfile
from io import BytesIO

import pytest

from bot.balances import grid, read
from bot.engine import Refusal
from tests.bot.balances.files import GUILD, ZOE, balances

LINKS = """<Relationships>
<Relationship Id="a" Target="sheet.xml"/><Relationship Id="b" Target="sharedStrings.xml"/>
</Relationships>"""
ZOES_ROW = f'<row><c t="inlineStr"><is><t>{ZOE}</t></is></c><c><v>5</v></c></row>'


def workbook(rows, strings="", prologue="", method=zipfile.ZIP_DEFLATED):
    parts = {
        "_rels/workbook.xml.rels": LINKS,
        "workbook.xml": '<workbook><sheet name="Bank" r:id="a"/></workbook>',
        "sharedStrings.xml": f"<sst>{strings}</sst>",
        "sheet.xml": f"{prologue}<worksheet>{rows}</worksheet>",
    }
    file = BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, xml in parts.items():
            archive.writestr(f"xl/{name}", xml)
    return file.getvalue()


def test_a_long_string_that_many_cells_share_is_held_once():
    cells = '<c t="s"><v>0</v></c>' * 1000
    data = workbook(
        ZOES_ROW.replace("</row>", f"{cells}</row>"), f"<si><t> {'x' * 32_000}</t></si>"
    )
    tracemalloc.start()
    sheet = read(data, GUILD)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert balances(sheet) == {ZOE: 500}
    assert peak < 5_000_000


def test_rows_are_counted_as_they_are_read(monkeypatch):
    monkeypatch.setattr(grid, "MOST_ROWS", 10)
    far = '<row><c r="GR1"><v>1</v></c></row>'
    with pytest.raises(Refusal, match="250,000 rows"):
        read(workbook(far * 20_000 + "<never closed"), GUILD)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(f"<row>{'<c/>' * 20_000}</row>"), "columns"),
        (lambda: workbook("<a>" * 100_000), "Save it as CSV"),
        (lambda: workbook(f"<row a='{'x' * 600_000}'/>"), "Save it as CSV"),
        (lambda: workbook(ZOES_ROW, prologue="<!DOCTYPE a [<!ENTITY b 'c'>]>"), "Save it as CSV"),
        (lambda: workbook(ZOES_ROW, method=zipfile.ZIP_BZIP2), "Save it as CSV"),
    ],
    ids=["empty cells", "deep", "a vast tag", "entities", "an odd compression"],
)
def test_a_workbook_that_could_take_any_amount_of_memory_is_refused(make, message):
    with pytest.raises(Refusal, match=message):
        read(make(), GUILD)
