"""What a check comes to."""

from enum import StrEnum
from typing import NamedTuple


class Level(StrEnum):
    OK = "ok"
    WARNING = "warn"
    """The bot would run, but less well than it could."""
    FAILURE = "FAIL"
    """The bot could not work."""
    SKIPPED = "skip"


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    """What was found and, unless all is well, the cure."""

    @property
    def line(self) -> str:
        """A server's name is a stranger's text, so control characters are left out."""
        said = f"{self.subject}: {self.text}"
        return f"{self.level:<4}  " + "".join(c if c.isprintable() else " " for c in said)
