"""The `.env` file, as editors and shells really write it."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values

from bot.engine import BadSetup
from bot.runtime.text import decoded

FILE = Path(".env")
MISNAMED = (".env.txt", "env.txt", "env")

_ECHOED = re.compile(r"""\s*(["'])(\w+=.*)\1\s*""")
"""cmd's `echo "NAME=value"` writes its quotes too."""
_ASSIGNMENT = re.compile(r"\s*(?:export\s+)?([\w-]+)\s*=\s*(.*)")
_BACKSLASH = re.compile(r"\\\\?")


class Entry(NamedTuple):
    line: int
    value: str


class Contents(NamedTuple):
    entries: dict[str, Entry]
    """By name, in capitals."""
    warnings: list[str]


def read() -> Contents:
    lines = [_mended(line) for line in _lines()]
    numbers, warnings = {}, []
    for number, line in enumerate(lines, 1):
        if assignment := _ASSIGNMENT.match(line):
            numbers[assignment[1]] = number
        elif line.strip() and not line.lstrip().startswith("#"):
            warnings.append(f"Line {number} of .env is not read. Write it as NAME=value.")
    values = dotenv_values(stream=io.StringIO("\n".join(lines)))
    entries = {
        name.upper(): Entry(numbers[name], value)
        for name, value in values.items()
        if value and name in numbers
    }
    if not lines:  # Notepad adds an ending to the name, and Explorer hides it
        misnamed = [name for name in MISNAMED if Path(name).is_file()]
        warnings += [f"The file {name} is not read. Rename it to .env." for name in misnamed]
    return Contents(entries, warnings)


def _lines() -> list[str]:
    if not FILE.exists() or FILE.is_dir():  # some people give a virtual environment this name
        return []
    try:
        lines = decoded(FILE.read_bytes()).splitlines()
    except OSError as error:
        raise BadSetup(f"Cannot read .env: {error.strerror}. Check its owner and mode.") from None
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise BadSetup(
                f"Line {number} of .env is in another encoding than the rest, as PowerShell's >> "
                "writes it. Type that line again in an editor, and save the file as UTF-8."
            )
    return lines


def _mended(line: str) -> str:
    if echoed := _ECHOED.fullmatch(line):
        line = echoed[2]
    assignment = _ASSIGNMENT.match(line)
    if assignment and assignment[2].startswith('"'):
        # In a Windows path, `\new` is a folder and not a line break.
        return _BACKSLASH.sub(r"\\\\", line)
    return line
