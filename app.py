"""For hosting panels, which start a script. With no arguments it is `holecard run`."""

import sys

from bot.cli import app

if __name__ == "__main__":  # the worker's process imports this file too
    app(sys.argv[1:] or ["run"], prog_name="holecard")
