"""For hosting panels, which start a script. With no arguments it is `holecard run`."""

import sys

from bot.__main__ import main

if __name__ == "__main__":  # the worker's process imports this file too
    main(sys.argv[1:] or ["run"])
