"""All that release 3f7a048 offered is still there. More may be added, if nobody has to use it."""

import json

from bot.client import Holecard
from bot.engine import Bet, Refusal
from tests.interface import surface

RELEASED = json.loads(surface.SNAPSHOT.read_text("utf-8"))
MAY_GROW = {"choices", "keys", "caught_as", "metrics"}


def takes_the_same(old, new):
    """Whether each call that fitted the old arguments means the same to the new."""
    today = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in today:
            return False
        new_place, new_kind, new_default = today.pop(name)
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD") or default not in (None, new_default):
            return False
        if kind.startswith("POSITIONAL") and new_place != place:
            return False
    return all(default or kind.startswith("VAR") for _, kind, default in today.values())


def is_kept(old, new, key=None):
    if isinstance(old, dict):
        return isinstance(new, dict) and all(k in new and is_kept(old[k], new[k], k) for k in old)
    if key == "arguments":
        return takes_the_same(old, new)
    if key == "needs":
        return new <= old if isinstance(old, int) else set(new) <= set(old)
    if key in MAY_GROW and old:
        return set(old) <= set(new)
    return old == new


def breaches(part, today):
    return [
        f"{name} was {old}, and is {today.get(name, 'gone')}"
        for name, old in RELEASED[part].items()
        if name not in today or not is_kept(old, today[name], name)
    ]


def test_public_names_keep_their_arguments_and_attributes():
    assert not (found := breaches("names", surface.names())), "\n".join(found)


def test_settings_keep_their_names_and_defaults():
    assert breaches("settings", surface.settings()) == []


def test_the_command_line_keeps_its_commands_and_flags():
    assert breaches("command_line", surface.command_line()) == []


def test_commands_keep_their_exit_codes_json_and_csv(tmp_path):
    assert breaches("outputs", surface.outputs(tmp_path)) == []


async def test_slash_commands_keep_their_options_and_choices(db, worker):
    today = await surface.slash_commands(Holecard(db, worker=worker))
    assert breaches("slash_commands", today) == []


async def test_health_and_the_metrics_keep_their_names(db, worker):
    assert breaches("monitor", await surface.monitor(Holecard(db, worker=worker))) == []


def test_a_bet_unpacks_into_its_player_and_amount():
    player, amount = Bet(7, 500)
    assert (player, amount) == (7, 500)


def test_a_refusal_takes_plain_text_braces_and_all():
    assert str(Refusal("No {such} thing.")) == "No {such} thing."
