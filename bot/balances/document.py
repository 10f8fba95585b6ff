"""JSON with its numbers left as text, and the line on which each object starts."""

import json
import re

from bot.balances.grid import MOST_ROWS, TOO_MANY_ROWS
from bot.engine import Refusal

DEEPEST = 20

UP_TO_A_BRACKET = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.?)*+"?)*+(.?)', re.DOTALL)


class Object(dict[str, object]):
    __slots__ = ("line", "pairs")

    def __init__(self, pairs: list[tuple[str, object]], line: int) -> None:
        super().__init__(pairs)
        self.line = line
        self.pairs = pairs
        """As written: a repeated key is here twice."""

    def child(self, key: str) -> "Object":
        """The object under a key, or an empty one."""
        value = self.get(key)
        return value if isinstance(value, Object) else Object([], self.line)


def as_cell(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value)


def parse(text: str) -> object:
    lines = iter(_object_lines(text))
    try:
        return json.loads(
            text,
            object_pairs_hook=lambda pairs: Object(pairs, next(lines)),
            parse_int=str,
            parse_float=str.lower,  # "E+" is the mark of a number that a spreadsheet shortened
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            "The JSON is broken at line {line}, column {column} ({why}). "
            "Mend it there, or export the file again.",
            line=error.lineno,
            column=error.colno,
            why=error.msg,
        ) from None


def _object_lines(text: str) -> list[int]:
    """Where each object opens, in the order that they close, as the parser will meet them.

    This also holds the file to its limits, before any of it is built in memory.
    """
    if text.count(",") > 10 * MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    line = 1
    opened: list[int] = []
    closed = []
    for count, stretch in enumerate(UP_TO_A_BRACKET.finditer(text)):
        line += text.count("\n", *stretch.span())
        bracket = stretch[1]
        if bracket in ("{", "["):
            opened.append(line)
        elif bracket and opened:
            start = opened.pop()
            if bracket == "}":
                closed.append(start)
        if len(opened) > DEEPEST:
            raise Refusal(
                "The JSON is nested over {deepest} deep at line {line}, "
                "which no file of balances is. Check that it is the right file.",
                deepest=DEEPEST,
                line=line,
            )
        if count > 3 * MOST_ROWS:  # two brackets a row, and room for Red's servers
            raise Refusal(TOO_MANY_ROWS)
    return closed
