"""`holecard replay`."""

import json
from typing import Annotated, Any

import typer

from bot.engine import Refusal
from bot.script import play_script

LONGEST_LINE = 100_000

JsonLines = Annotated[
    typer.FileText,
    typer.Argument(help="A file, or - for standard input.", encoding="utf-8-sig", errors="replace"),
]


def replay(file: JsonLines) -> None:
    """Play scripted rounds, one JSON object a line, and print each result."""
    failed = False
    for line in filter(str.strip, file):
        script: dict[str, Any] = {}
        try:
            script = read_object(line)
            result = play_script(script)
        except Refusal as refusal:
            result, failed = {"error": str(refusal)}, True
        typer.echo(json.dumps({"id": script.get("id")} | result))
    raise typer.Exit(int(failed))


def read_object(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_LINE:
        raise Refusal(f"A round may take {LONGEST_LINE:,} characters at most.")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Refusal("A round is a JSON object, in braces.")
    return value
