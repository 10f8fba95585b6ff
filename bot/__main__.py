"""The `holecard` command's entry. The worker's process imports it too, so its imports are late."""

import sys
from collections.abc import Sequence

EVERYDAY_RUNS = (["run"], ["run", "--or-demo"])
"""These start without typer, which with its pydantic would hold 9 MB while the bot runs."""


def main(arguments: Sequence[str] | None = None) -> None:
    given = list(arguments or sys.argv[1:])
    if given not in EVERYDAY_RUNS:
        from bot.cli import app

        app(arguments, prog_name="holecard")
        return

    from bot.app import launch
    from bot.app.shell import refusing

    try:
        refusing(launch.run)(or_demo="--or-demo" in given)
    except KeyboardInterrupt:
        sys.exit(130)  # as typer does


if __name__ == "__main__":
    main()
