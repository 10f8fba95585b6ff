"""The one exception that is meant to be read by people."""


class Refusal(Exception):
    """A request that was turned down. Its message names the cause and the way out."""
