"""A contest's stored form. As in `bot.rounds.forms`, no field is renamed or changes default."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from bot.rounds.forms import Form
from cogs.tournament import rules
from cogs.wallet.contests import Why


class Terms(Form):
    host: int
    starts_at: int
    rounds: int
    buy_in: int = 0
    prize: int = 0
    role: int = 0
    invited: int = 0
    capped: bool = True
    barred: int = 0


class Contest(Form):
    terms: Terms
    state: rules.State
    played: int = 0
    last_join: int = 0
    why: Why | None = None
    silent: tuple[int, ...] = ()
    missed: dict[int, int] = {}
    absent: tuple[int, ...] = ()


def encode(state: rules.Contest) -> Contest:
    return msgspec.convert(state._asdict() | {"terms": state.terms._asdict()}, Contest)


def decode(stored: dict[str, Any]) -> rules.Contest:
    """Read the contest in a table's JSON. Format 2 kept it under a key of its own."""
    form = msgspec.convert(stored.get("state") or stored["contest"], Contest, str_keys=True)
    return rules.Contest(**asdict(form))._replace(terms=rules.Terms(**asdict(form.terms)))


def encode_entry(state: rules.Entry) -> dict[str, int | None]:
    return {"out_after": state.out_after}


def decode_entry(stored: dict[str, Any]) -> rules.Entry | None:
    """Read the entry in a seat's JSON. Format 2 kept it among the seat's own fields."""
    entry = stored if stored.get("is_entrant") else stored.get("state")
    return rules.Entry(entry.get("out_after")) if entry else None
