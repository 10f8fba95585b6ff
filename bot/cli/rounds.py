"""`holecard replay` and `holecard verify`."""

import json
from io import StringIO
from typing import Annotated, Any

import typer

from bot.engine import Refusal
from bot.rounds.script import play_script
from bot.runtime.text import decoded

LONGEST_LINE = 1_000_000
"""Room for the proof of the largest crowd, with a seed and four long hands each."""

File = Annotated[typer.FileBinaryRead, typer.Argument(help="A file, or - for standard input.")]


def replay(file: File) -> None:
    """Play scripted rounds, one JSON object a line, and print each result."""
    failed = False
    for line in filter(str.strip, StringIO(decoded(file.read()), newline=None)):
        script: dict[str, Any] = {}
        try:
            script = _read_object(line)
            result = play_script(script)
        except Refusal as refusal:
            result, failed = {"error": str(refusal)}, True
        typer.echo(json.dumps({"id": script.get("id")} | result))
    raise typer.Exit(int(failed))


def verify(file: File = "-") -> None:  # type: ignore[assignment]
    """Check a round from the proof that /verify attaches. Needs no database."""
    from bot.rounds import proof

    text = decoded(file.read(4 * LONGEST_LINE))
    if "{" not in text:
        raise Refusal("There is no proof in that. Give the file that /verify attaches.")
    round = _read_object(text[text.find("{") : text.rfind("}") + 1 or None])  # it may be pasted
    proof.check(round)
    typer.echo(f"Round {round.get('id')} is what its secret deals: {round['cards']}")
    typer.echo(f"Check that this is the hash you were shown before the bet: {round['hash']}")


def _read_object(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_LINE:
        raise Refusal(f"A round may take {LONGEST_LINE:,} characters at most.")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Refusal("A round is a JSON object, in braces.")
    return value
