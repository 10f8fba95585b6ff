"""Excel's workbooks, read as a stream of XML, since a small one can describe a vast table."""

import zlib
from collections.abc import Iterator
from functools import reduce
from io import BytesIO
from string import digits
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from bot.balances import grid
from bot.balances.cells import quoted
from bot.balances.grid import MOST_COLUMNS, Grid, Record
from bot.balances.spreadsheet import has_id, under_header
from bot.engine import Message, Refusal

MOST_PARTS = 500
MOST_TAGS = 2_000_000
DEEPEST = 30
CHUNK = 2**18
"""In bytes: more than the longest cell takes."""
LONGEST_CELL = 200
DAMAGED = (BadZipFile, EOFError, LookupError, RuntimeError, ValueError, expat.error, zlib.error)


def read_workbook(data: bytes) -> Grid:
    """The first sheet that has a table of ids."""
    if data.count(b"PK\1\2") > MOST_PARTS:  # before the list of them is built
        raise Refusal(grid.NOT_READABLE)
    try:
        return _first_table(ZipFile(BytesIO(data)))
    except DAMAGED:
        raise Refusal(grid.NOT_READABLE) from None


def _first_table(book: ZipFile) -> Grid:
    if sum(part.file_size for part in book.infolist()) > grid.LARGEST_FILE:
        most = grid.LARGEST_FILE >> 20
        raise Refusal("The workbook unpacks to over {most} MB. Save it as CSV.", most=most)
    if any(part.compress_type > ZIP_DEFLATED for part in book.infolist()):  # no size binds those
        raise Refusal(grid.NOT_READABLE)
    if sum(book.read(part).count(b"<") for part in book.infolist()) > MOST_TAGS:
        raise Refusal("The workbook has too many cells. Save it as CSV.")
    links = (link for _, link, _ in _elements(book, "_rels/workbook.xml.rels") if "Id" in link)
    parts = {link["Id"]: link["Target"].removeprefix("/xl/") for link in links}
    sheets = (sheet for tag, sheet, _ in _elements(book, "workbook.xml") if tag == "sheet")
    names = {parts[sheet["r:id"]]: sheet["name"] for sheet in sheets}
    shared = _items(book, "sharedStrings.xml") if "sharedStrings.xml" in parts.values() else ()
    strings = [value for _, _, value in shared]
    for part, name in names.items():
        headings, body = under_header(grid.limited(_rows(book, part, strings)))
        if any(map(has_id, body[: grid.SAMPLE])):
            format = Message("the sheet {name}", name=quoted(name))
            return Grid(format, headings, body)
    return Grid("", {}, [])


def _items(book: ZipFile, part: str) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each row, cell and shared string, with the start of its value."""
    value = ""
    for tag, attributes, text in _elements(book, part):
        if tag in ("v", "t"):
            value = (value + text)[:LONGEST_CELL]
        elif tag in ("row", "c", "si"):
            yield tag, attributes, value.strip()
            value = ""


def _rows(book: ZipFile, part: str, strings: list[str]) -> Iterator[Record]:
    cells: dict[int, str] = {}
    line = column = 0
    for tag, attributes, value in _items(book, part):
        if tag == "row":
            line = int(attributes.get("r", line + 1))
            if cells:
                yield Record(line, cells)
            cells, column = {}, 0
        elif (column := _column(attributes.get("r", "")) or column + 1) > MOST_COLUMNS:
            raise Refusal(grid.TOO_MANY_COLUMNS)
        elif value and (cell := _cell(attributes.get("t", "n"), value, strings)):
            cells[column - 1] = cell


def _column(reference: str) -> int:
    """The number of a cell's column, such as 2 for B7."""
    letters = reference.rstrip(digits)[:4]
    return reduce(lambda number, letter: 26 * number + int(letter, 36) - 9, letters, 0)


def _cell(kind: str, value: str, strings: list[str]) -> str:
    if kind != "n":
        return strings[int(value)] if kind == "s" else value
    if (number := float(value)) >= 10**15:
        return f"{number:E}"  # a workbook keeps 15 digits, so as an id it is spoilt
    return f"{number:.4f}".removesuffix("00")  # three places would pass for thousands


def _elements(book: ZipFile, part: str) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each element's tag, attributes and text, as it closes."""
    opened: list[dict[str, str]] = []
    closed: list[tuple[str, dict[str, str], str]] = []
    text: list[str] = []

    def close(tag: str) -> None:
        closed.append((tag.rpartition(":")[2], opened.pop(), "".join(text)))
        text.clear()

    def refuse(*_: object) -> None:
        raise Refusal(grid.NOT_READABLE)

    parser = expat.ParserCreate(intern=None)
    parser.buffer_text = True
    parser.StartElementHandler = lambda _, attributes: opened.append(attributes)
    parser.EndElementHandler = close
    parser.CharacterDataHandler = text.append
    parser.StartDoctypeDeclHandler = refuse  # its entities could unfold to any size
    with book.open(f"xl/{part}") as file:
        while chunk := file.read(CHUNK):
            parser.Parse(chunk, len(chunk) < CHUNK)
            if len(opened) > DEEPEST or (len(chunk) == CHUNK and not closed):
                refuse()
            yield from closed
            closed.clear()
