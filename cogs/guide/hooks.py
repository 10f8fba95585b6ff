"""How a later feature adds its commands to `/help`."""

from typing import Literal

from bot.casino import Casino

Section = Literal["play", "learn", "wallet", "records", "staff"]


class InHelp:
    """A feature that `/help` lists."""

    def help_commands(self, casino: Casino, *, in_server: bool) -> dict[Section, list[str]]:
        """Name those of its commands that work here, such as `{"play": ["/table"]}`."""
        return {}
