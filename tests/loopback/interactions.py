"""One interaction: the rules for answering it, and the outcome that a test awaits."""

import asyncio

from tests.loopback.errors import Rejected
from tests.loopback.limits import check_choices, check_modal, require
from tests.loopback.messages import EPHEMERAL, LOADING

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
REPLY, THINK, DEFER, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
CALLBACKS = {
    COMMAND: (REPLY, THINK, MODAL),
    COMPONENT: (REPLY, THINK, DEFER, UPDATE, MODAL),
    AUTOCOMPLETE: (CHOICES,),
    SUBMIT: (REPLY, THINK, DEFER, UPDATE),
}
DEADLINE, TOKEN_LIFE = 3, 15 * 60


class Unanswered(AssertionError):
    """The user saw "The application did not respond"."""


class Interaction:
    """Is sent as soon as it is made. Await it for the answer, or don't, to race another."""

    def __init__(self, user, channel, kind, data, source=None):
        world, guild = user.world, channel.guild
        if channel.deleted:
            raise LookupError(f"#{channel.name} was deleted")
        self.world, self.user, self.channel, self.kind = world, user, channel, kind
        self.id = world.snowflake()
        self.token = f"token-{self.id}"
        self.source = source and source.live  # the message that was clicked
        self.sent_at = world.now()
        self.expires_at = self.sent_at + TOKEN_LIFE
        self.user_install = not channel.has_app  # and nothing else
        self.callback = self.latency = self.message = self.modal = self.choices = None
        self.followups = []
        self._waiters = []

        self.is_lost = kind == COMPONENT and not _still_has(self.source, data["custom_id"])
        if self.is_lost:
            user.lost.append(data["custom_id"])
            return

        payload = {
            "id": str(self.id),
            "application_id": world.bot.json["id"],
            "type": kind,
            "data": data,
            "token": self.token,
            "version": 1,
            "channel_id": str(channel.id),
            "channel": channel.json,
            "context": channel.context,
            "locale": user.locale,
            "app_permissions": str(channel.app_permissions),
            "authorizing_integration_owners": self._owners(),
            "attachment_size_limit": 10 * 2**20,
        }
        if guild:
            if user.id not in guild.members:
                guild.join(user)
            payload["guild_id"], payload["member"] = str(guild.id), guild.members[user.id]
            payload["guild"] = {"id": str(guild.id), "locale": user.locale, "features": []}
        else:
            payload["user"] = user.json
        if source:
            payload["message"] = self.source.data  # as Discord has it, whatever the client showed
        world.keep(world.interactions, self.token, self)
        self._payload = payload if world.record else None
        world.emit(guild, "INTERACTION_CREATE", payload)

    def _owners(self):
        """A press counts as made through the install of whoever brought the message about."""
        guild, user = self.channel.guild, self.user
        if self.user_install:
            made_by = self.source and self.source.data.get("interaction_metadata")
            return {"1": (made_by["user"] if made_by else user.json)["id"]}
        owners = {"0": str(guild.id if guild else 0)}
        return owners | {"1": str(user.id)} if user.has_app else owners

    def duplicate(self):
        """The gateway delivers it a second time."""
        self.world.emit(self.channel.guild, "INTERACTION_CREATE", self._payload)

    def __await__(self):
        return self._answered().__await__()

    async def acknowledged(self):
        """Wait for the first response alone, even if that is only "thinking"."""
        if self.is_lost:
            raise Unanswered(f"Discord refused {self.user.lost[-1]}, which has left the message")
        if self.callback is None:
            waiter, deadline = asyncio.get_running_loop().create_future(), self.world.deadline
            self._waiters.append(waiter)
            try:
                async with asyncio.timeout(self.sent_at + deadline - self.world.now()):
                    await waiter
            except TimeoutError:
                if self.callback is None:
                    raise Unanswered(f"{self.user.name} had no answer in {deadline} s") from None
        return self

    async def _answered(self):
        await self.acknowledged()
        if self.callback == THINK:
            await self.world.until(lambda: not self.message.loading or self.message.deleted)
        return self

    def expire(self):
        self.expires_at = 0

    def respond(self, body, files):
        callback, data = body["type"], body.get("data") or {}
        waited = self.world.now() - self.sent_at
        if self.callback is not None:
            raise Rejected(40060)
        if waited > self.world.deadline:
            raise Rejected(10062)
        require(callback in CALLBACKS[self.kind], "type: no answer to this interaction")
        if callback == REPLY:
            self.message = self._post(data, files)
        elif callback == THINK:
            self.message = self._post({"flags": (data.get("flags") or 0) | LOADING}, ())
        elif callback == CHOICES:
            check_choices(data["choices"])
            self.choices = {choice["name"]: choice["value"] for choice in data["choices"]}
        elif callback == MODAL:
            check_modal(data)
            self.modal = data
        else:
            require(self.source, "type: there is no message to update")
            if callback == UPDATE:
                self.source.edit(data, files)
            self.message = self.source
        self.callback, self.latency = callback, waited
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

        receipt, resource = {"id": str(self.id), "type": self.kind}, {"type": callback}
        if message := self.message:
            receipt["response_message_id"] = message.data["id"]
            receipt["response_message_loading"] = message.loading
            receipt["response_message_ephemeral"] = message.ephemeral
            if callback in (REPLY, UPDATE):
                resource["message"] = message.data
        return {"interaction": receipt, "resource": resource}

    def follow_up(self, body, files):
        if self.callback == THINK and self.message.loading and not self.message.deleted:
            self.message.edit(body, files)  # the first follow-up takes the place of "thinking"
            return self.message
        if self.user_install and len(self.followups) == 5:
            raise Rejected(40094)
        self.channel.count_follow_up()
        self.followups.append(self._post(body, files))
        return self.followups[-1]

    def find(self, message_id):
        """A message that this token may read, edit or delete."""
        if message_id == "@original" and self.message:
            message_id = self.message.data["id"]
        for message in (self.message, *self.followups):
            if message and message.data["id"] == message_id and not message.deleted:
                return message
        raise Rejected(10008)

    def _post(self, body, files):
        guild = self.channel.guild
        if self.user_install and guild and not guild.allows_external_apps:
            body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
        return self.channel.post(self.world.bot, body, files, self)


def _still_has(message, custom_id):
    return not message.deleted and any(c["custom_id"] == custom_id for c in message.controls)
