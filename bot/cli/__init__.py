"""The `holecard` command. Each command imports what it needs as it runs, so start-up is quick."""

from importlib import metadata
from typing import Annotated

import typer

from bot.app.shell import refusing
from bot.cli import counting, database, duel, game, privacy, serving

app = typer.Typer(
    help="Blackjack for Discord: free chips, a checkable shuffle and an exact coach.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can print local variables, and so the token
)


@app.callback(invoke_without_command=True)
def main(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        typer.echo(metadata.version("holecard"))
        raise typer.Exit


for name, command in {
    "run": serving.run,
    "doctor": serving.doctor,
    "demo": serving.demo,
    "audit": database.audit,
    "backup": database.backup,
    "restore": database.restore,
    "copy": database.copy,
    "export": database.export,
    "import": database.import_file,
    "privacy": privacy.privacy,
    "replay": game.replay,
    "verify": game.verify,
    "odds": game.odds,
    "simulate": game.simulate,
    "count": counting.count,
    "duel": duel.duel,
}.items():
    app.command(name)(refusing(command))  # type: ignore[arg-type]
