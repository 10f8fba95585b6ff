"""What `/verify` has the worker do."""

from bot.db import Row
from bot.rounds import codec, proof


def check_round(row: Row, reader: int) -> proof.Checked:
    return proof.checked(codec.decode_round(*row), reader)
