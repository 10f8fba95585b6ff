"""Messages, and what a test can read from one."""

from tests.loopback.errors import Rejected
from tests.loopback.limits import BUTTON, check_message, walk

EPHEMERAL, LOADING = 1 << 6, 1 << 7


class Snapshot:
    """A message as it stood at one moment. `data` is Discord's JSON; `live` is the message now."""

    def __init__(self, live, data):
        self.live, self.data, self.at = live, data, live.channel.world.now()

    def __repr__(self):
        return f"<{type(self).__name__} {self.text!r} {self.buttons}>"

    @property
    def id(self):
        return int(self.data["id"])

    @property
    def ephemeral(self):
        return bool(self.data["flags"] & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.data["flags"] & LOADING)

    @property
    def text(self):
        """All the words outside the controls, in reading order."""
        parts = [self.data["content"]]
        for embed in self.data["embeds"]:
            parts += embed.get("author", {}).get("name"), embed.get("title")
            parts.append(embed.get("description"))
            for field in embed.get("fields", ()):
                parts += field["name"], field["value"]
            parts.append(embed.get("footer", {}).get("text"))
        parts += (part.get("content") for part in walk(self.data["components"]))
        return "\n".join(filter(None, parts))

    @property
    def controls(self):
        """The buttons and selects, disabled ones included."""
        return [part for part in walk(self.data["components"]) if "custom_id" in part]

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed."""
        return [_label(c) for c in self.controls if c["type"] == BUTTON and not c.get("disabled")]

    @property
    def files(self):
        stored = self.live.channel.world.files
        return {file["filename"]: stored[file["id"]] for file in self.data["attachments"]}

    def custom_id(self, label):
        for part in self.controls:
            if part["type"] == BUTTON and not part.get("disabled") and _label(part) == label:
                return part["custom_id"]
        raise LookupError(f"no {label!r} to press on {self!r}")


class Message(Snapshot):
    """A message that follows its edits. Each edit replaces `data`, so snapshots can share it."""

    def __init__(self, channel, author, body, files=(), interaction=None):
        world = channel.world
        self.channel, self.deleted, self.at = channel, False, world.now()
        self.history = []  # every version, oldest first, when the world records
        self.data = {
            "id": str(world.snowflake()),
            "channel_id": str(channel.id),
            "type": 0,
            "author": author.json,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "flags": (body.get("flags") or 0) & EPHEMERAL,
            "timestamp": world.timestamp(),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "nonce": body.get("nonce"),
        }
        if interaction:
            self.data["webhook_id"] = self.data["application_id"] = author.json["id"]
            self.data["interaction_metadata"] = {
                "id": str(interaction.id),
                "type": interaction.kind,
                "user": interaction.user.json,
            }
        self._write(body, files, None)
        world.keep(channel.by_id, self.data["id"], self)
        channel.announce("MESSAGE_CREATE", self)

    @property
    def live(self):
        return self

    def snapshot(self):
        return Snapshot(self, self.data)

    def as_of(self, moment):
        """The version that was showing then, or else the first."""
        return next((v for v in reversed(self.history) if v.at <= moment), self.history[0])

    def edit(self, body, files=()):
        if self.deleted:
            raise Rejected(10008)
        if self.channel.archived:
            raise Rejected(50083)
        self._write(body, files, self.channel.world.timestamp())
        self.channel.announce("MESSAGE_UPDATE", self)

    def delete(self):
        if self.deleted:
            raise Rejected(10008)
        self.deleted = True
        self.channel.by_id.pop(self.data["id"], None)
        self.channel.announce("MESSAGE_DELETE", self)

    def _write(self, body, files, edited):
        world, data = self.channel.world, self.data | {"edited_timestamp": edited}
        if "content" in body:
            data["content"] = body["content"] or ""
        for key in ("embeds", "components"):
            if key in body:
                data[key] = body[key] or []
        if "attachments" in body:
            kept = {str(file["id"]) for file in body["attachments"] or ()}
            data["attachments"] = [file for file in data["attachments"] if file["id"] in kept]
        if files:
            data["attachments"] = data["attachments"] + [world.attach(*file) for file in files]
        data["flags"] = data["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        if not data["flags"] & LOADING:
            check_message(data)
        self.data = data
        if world.record:
            self.history.append(self.snapshot())


def _label(button):
    return button.get("label") or button["emoji"]["name"]
