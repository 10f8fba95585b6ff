"""The `holecard` command. Each command imports what it needs as it runs, so start-up is quick."""

import typer

from bot.cli import replay
from bot.cli.shell import refusing

app = typer.Typer(
    help="Blackjack for Discord: free chips, a checkable shuffle and an exact coach.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can print local variables, and so the token
)


@app.callback()
def _main() -> None:
    pass


for command in (replay.replay,):
    app.command()(refusing(command))
