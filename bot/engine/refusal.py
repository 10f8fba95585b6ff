"""The exceptions that are meant to be read by people."""

from bot.engine.message import ENGLISH, Message, Text


class Refusal(Exception):
    """A request that was turned down. Its message names the cause and the way out.

    It takes a `Message`, or what a `Message` takes. A plain one is the asker's to mend, and is not
    logged.
    """

    def __init__(self, text: Text = "", plural: str | None = None, /, **values: object) -> None:
        self.message = text if isinstance(text, Message) else Message(text, plural, **values)
        super().__init__(self.message.to(ENGLISH))  # which `repr` shows

    def __str__(self) -> str:
        """For logs and the command line, which are in English."""
        return self.message.to(ENGLISH)


class BadSetup(Refusal):
    """The host's settings, files or database will not do. Only the host can mend that."""
