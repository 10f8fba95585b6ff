"""What a person can do in the Discord client. What the client would not allow is a LookupError."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interaction
from tests.loopback.limits import BUTTON, LABEL, ROW, SELECT, TEXT_INPUT
from tests.loopback.places import DM, EVERYONE, GROUP_DM, Channel, Role

SUBCOMMAND, GROUP = 1, 2
PLAIN_OPTIONS = {3: str, 4: int, 5: bool, 10: float}


class Upload(NamedTuple):
    """The value of an attachment option."""

    filename: str
    content: bytes


class User:
    def __init__(self, world, name, id, bot=False):
        self.world, self.name, self.id = world, name, id
        self.locale = "en-US"
        self.lag = 0  # seconds by which their client shows each edit late
        self.has_app = False  # on their own account
        self.lost = []  # their presses that Discord refused
        self.json = {
            "id": str(id),
            "username": name,
            "global_name": name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }

    @cached_property
    def dm(self):
        return Channel(self.world, DM, self.name, recipient=self)

    def group_dm(self, name="friends"):
        return Channel(self.world, GROUP_DM, name, recipient=self)

    def install(self):
        if 1 not in self.world.integration_types:
            raise LookupError("the application has User Install off")
        self.has_app = True

    def say(self, channel, text):
        return channel.post(self, {"content": text})

    def slash(self, channel, command, /, **options):
        """Default member permissions are not enforced, as if an admin had overridden them."""
        return Interaction(self, channel, COMMAND, self._command(channel, command, options))

    def autocomplete(self, channel, command, /, **options):
        """The last option given is the one being typed."""
        data = self._command(channel, command, options, focused=list(options)[-1])
        return Interaction(self, channel, AUTOCOMPLETE, data)

    def press(self, message, label=None, *, custom_id=None):
        """Press what they see, or what a snapshot shows. Discord refuses an id that has gone."""
        custom_id = custom_id or self.sees(message).custom_id(label)
        return self._click(message, {"component_type": BUTTON, "custom_id": custom_id})

    def sees(self, message):
        is_late = self.lag and message is message.live
        return message.as_of(self.world.now() - self.lag) if is_late else message

    def select(self, message, *choices, custom_id=None):
        """Pick options by label or value, or users, roles or channels, in the menu with them."""
        for menu in self.sees(message).controls:
            if menu["type"] == BUTTON or menu.get("disabled"):
                continue
            if custom_id not in (None, menu["custom_id"]):
                continue
            data = {"component_type": menu["type"], "custom_id": menu["custom_id"]}
            if menu["type"] == SELECT:
                known = {o[key]: o["value"] for o in menu["options"] for key in ("label", "value")}
                if all(choice in known for choice in choices):
                    return self._click(message, data | {"values": [known[c] for c in choices]})
            elif not any(isinstance(choice, str) for choice in choices):
                resolved, guild = defaultdict(dict), message.live.channel.guild
                values = [self._resolve(choice, guild, resolved) for choice in choices]
                return self._click(message, data | {"values": values, "resolved": resolved})
        raise LookupError(f"no menu offers {choices} on {message!r}")

    def submit(self, opener, *values):
        """Fill in, from the top, the modal that answered `opener`; the rest keep their defaults."""
        if not opener.modal:
            raise LookupError(f"no modal was opened: the answer was {opener.message!r}")
        typed = iter(values)

        def fill(part):
            kind = part["type"]
            if kind == ROW:
                return {"type": kind, "components": [fill(child) for child in part["components"]]}
            if kind == LABEL:
                return {"type": kind, "component": fill(part["component"])}
            if "custom_id" not in part:
                return {"type": kind}
            key, default = (
                ("value", part.get("value", "")) if kind == TEXT_INPUT else ("values", [])
            )
            return {"type": kind, "custom_id": part["custom_id"], key: next(typed, default)}

        components = [fill(part) for part in opener.modal["components"]]
        data = {"custom_id": opener.modal["custom_id"], "components": components}
        return Interaction(self, opener.channel, SUBMIT, data, opener.source)

    def _click(self, message, data):
        if message.ephemeral and message.data["interaction_metadata"]["user"] != self.json:
            raise LookupError(f"{self.name} cannot see {message!r}")
        return Interaction(self, message.live.channel, COMPONENT, data, message)

    def _command(self, channel, command, values, focused=None):
        name, *path = command.split()
        root = node = _named(self.world.commands, name)
        is_installed = channel.has_app or (self.has_app and 1 in root["integration_types"])
        is_offered = is_installed and channel.context in (root["contexts"] or (0, 1, 2))
        if channel.archived or not is_offered:
            raise LookupError(f"/{command} is not offered in #{channel.name}")
        options, resolved = [], defaultdict(dict)
        data = {"id": root["id"], "name": name, "type": 1, "options": options, "resolved": resolved}
        for word in path:
            node = _named(node.get("options", ()), word)
            options.append({"name": word, "type": node["type"], "options": (inner := [])})
            options = inner
        declared = node.get("options", ())
        for option in declared:
            needed = option.get("required") and option["name"] not in values and not focused
            if needed or option["type"] in (SUBCOMMAND, GROUP):
                raise LookupError(f"/{command} needs more, such as {option['name']!r}")
        for key, value in values.items():
            option = _named(declared, key)
            entry = {"name": key, "type": option["type"]}
            if key == focused:
                entry |= {"value": str(value), "focused": True}
            elif option["type"] in PLAIN_OPTIONS:
                entry["value"] = _checked(option, PLAIN_OPTIONS[option["type"]](value))
            else:
                entry["value"] = self._resolve(value, channel.guild, resolved)
            options.append(entry)
        return data

    def _resolve(self, value, guild, resolved):
        match value:
            case Upload():
                kind, data = "attachments", self.world.attach(*value)
            case Role():
                kind, data = "roles", value.json
            case Channel():
                kind, data = "channels", value.json | {"permissions": str(EVERYONE)}
            case _:
                kind, data = "users", value.json
                if guild and value.id in guild.members:
                    resolved["members"][data["id"]] = dict(guild.members[value.id])
        resolved[kind][data["id"]] = data
        return data["id"]


def _named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"{name!r} is not among {[node['name'] for node in nodes]}")


def _checked(option, value):
    if "choices" in option and all(value != choice["value"] for choice in option["choices"]):
        return _named(option["choices"], value)["value"]
    size, bound = (len(value), "length") if isinstance(value, str) else (value, "value")
    if not option.get(f"min_{bound}", -(2**53)) <= size <= option.get(f"max_{bound}", 2**53):
        raise LookupError(f"{value!r} is out of range for {option['name']!r}")
    return value
