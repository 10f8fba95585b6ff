"""Guilds, their roles and members, and channels, threads and DMs."""

from collections import OrderedDict, deque
from dataclasses import dataclass

from discord import Intents, Permissions

from tests.loopback.errors import OverLimit, Rejected
from tests.loopback.messages import Message

TEXT, DM, VOICE, GROUP_DM, THREAD = 0, 1, 2, 3, 11
EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    connect=True,
    read_message_history=True,
).value
WITHOUT_A_GUILD = Permissions(embed_links=True, attach_files=True, mention_everyone=True).value
ADMINISTRATOR, ALL = Permissions(administrator=True).value, Permissions.all().value
GUILD_MESSAGES, DM_MESSAGES = Intents.guild_messages.flag, Intents.dm_messages.flag
MESSAGE_CONTENT = Intents.message_content.flag
FOLLOW_UPS_A_MINUTE = 30  # as reported: Discord does not publish it
LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class Role:
    id: int
    name: str
    permissions: int
    position: int = 0

    @property
    def json(self):
        data = {"id": str(self.id), "name": self.name, "position": self.position}
        return data | {"permissions": str(self.permissions)}


class Guild:
    def __init__(self, world, name, id):
        self.world, self.name, self.id = world, name, id
        self.has_bot = self.has_commands = False
        self.allows_external_apps = True  # if not, a user install's answers are forced private
        self.roles = [Role(id, "@everyone", EVERYONE)]
        self.members = {}  # Discord's JSON, by user id
        self.channels = []

    def channel(self, name="casino"):
        return Channel(self.world, TEXT, name, self)

    def voice_chat(self, name="lounge"):
        return Channel(self.world, VOICE, name, self)

    def role(self, name, **permissions):
        """Each new role is above the others."""
        granted = Permissions(**permissions).value
        self.roles.append(Role(self.world.snowflake(), name, granted, len(self.roles)))
        self.emit("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": self.roles[-1].json})
        return self.roles[-1]

    def join(self, user, *roles, nick=None, **permissions):
        """Add a member, or change one. Anyone who acts in the guild joins it with no roles."""
        if permissions:
            roles += (self.role(f"{user.name}'s role", **permissions),)
        granted = EVERYONE
        for role in roles:
            granted |= role.permissions
        self.members[user.id] = {
            "user": user.json,
            "nick": nick,
            "roles": [str(role.id) for role in roles],
            "permissions": str(ALL if granted & ADMINISTRATOR else granted),
            "joined_at": self.world.timestamp(),
            "flags": 0,
        }
        return user

    def leave(self, user):
        del self.members[user.id]

    def add_bot(self):
        self.has_bot = True
        self.join(self.world.bot)
        self.emit("GUILD_CREATE", self.json)

    def remove_bot(self, *, keep_commands=False):
        """Interactions then arrive as those of a user install, or of an install with no member."""
        self.has_commands = keep_commands
        self.emit("GUILD_DELETE", {"id": str(self.id)})
        self.leave(self.world.bot)
        self.has_bot = False

    def emit(self, event, data):
        if self.has_bot:
            self.world.emit(self, event, data)

    @property
    def json(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "member_count": len(self.members),
            "roles": [role.json for role in self.roles],
            "members": [self.members[self.world.bot.id]],
            "channels": [c.json for c in self.channels if c.type != THREAD],
            "threads": [c.json for c in self.channels if c.type == THREAD and not c.archived],
        }


class Channel:
    def __init__(self, world, type, name, guild=None, parent=None, recipient=None):
        self.world, self.id, self.type, self.name = world, world.snowflake(), type, name
        self.guild, self.parent, self.recipient = guild, parent, recipient
        self.archived = self.locked = self.deleted = False
        self.denied = 0
        self.by_id = OrderedDict()
        self._followed_up_at = deque(maxlen=FOLLOW_UPS_A_MINUTE)
        world.channels[str(self.id)] = self
        if guild:
            guild.channels.append(self)
            self._emit("CREATE")

    @property
    def messages(self):
        """Those not deleted, oldest first, ephemeral ones included."""
        return list(self.by_id.values())

    @property
    def app_permissions(self):
        if self.guild and self.guild.has_bot:
            return EVERYONE & ~(self.parent or self).denied
        return WITHOUT_A_GUILD

    @property
    def context(self):
        return 0 if self.guild else 1 if self.type == DM else 2

    @property
    def has_app(self):
        """Whether the app is here without any user's install."""
        return self.guild.has_bot or self.guild.has_commands if self.guild else self.type == DM

    def thread(self, name="side table"):
        return Channel(self.world, THREAD, name, self.guild, parent=self)

    def deny(self, *permissions):
        """Withhold exactly these from the bot, here and in threads: `deny("embed_links")`."""
        self.denied = Permissions(**dict.fromkeys(permissions, True)).value
        self._emit("UPDATE")

    def archive(self, archived=True, *, locked=False):
        self.archived, self.locked = archived, locked
        self._emit("UPDATE")

    def delete(self):
        self._emit("DELETE")
        for gone in [c for c in self.guild.channels if self in (c, c.parent)]:
            gone.deleted = True
            self.guild.channels.remove(gone)
            del self.world.channels[str(gone.id)]
            for message in gone.messages:
                message.deleted = True
            gone.by_id.clear()

    def post(self, author, body, files=(), interaction=None):
        if self.deleted:
            raise Rejected(10003)
        if self.locked:
            raise Rejected(160005)
        if self.archived:
            self.archive(False)
        return Message(self, author, body, files, interaction)

    def count_follow_up(self):
        """All follow-ups in a channel share one limit, even private ones."""
        now, times = self.world.now(), self._followed_up_at
        if len(times) == FOLLOW_UPS_A_MINUTE and now < times[0] + 60:
            raise OverLimit(times[0] + 60.001 - now)
        times.append(now)

    def announce(self, event, message):
        """Tell the bot of a message, as far as its intents and permissions let it see."""
        world, guild, data = self.world, self.guild, message.data
        if self.type == GROUP_DM:
            return
        for session in world.sessions_for(guild):
            if not session.intents & (GUILD_MESSAGES if guild else DM_MESSAGES):
                continue
            if message.ephemeral or (guild and not Permissions(self.app_permissions).view_channel):
                continue
            hidden = guild and data["author"] != world.bot.json
            blank = {"content": ""} if hidden and not session.intents & MESSAGE_CONTENT else {}
            session.dispatch(event, data | blank | ({"guild_id": str(guild.id)} if guild else {}))

    def _emit(self, change):
        self.guild.emit(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.json)

    @property
    def json(self):
        data = {"id": str(self.id), "type": self.type}
        data["last_message_id"] = next(reversed(self.by_id), None)
        if self.type == GROUP_DM:
            return data | {"name": self.name, "icon": None, "owner_id": self.recipient.json["id"]}
        if not self.guild:
            return data | {"recipients": [self.recipient.json]}
        data |= {"guild_id": str(self.guild.id), "name": self.name}
        if self.type == VOICE:
            data |= {"bitrate": 64000, "user_limit": 0}
        bot = self.world.bot.json["id"]
        if not self.parent:
            overwrite = {"id": bot, "type": 1, "allow": "0", "deny": str(self.denied)}
            return data | {"position": 0, "permission_overwrites": [overwrite] * bool(self.denied)}
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": bot,
            "message_count": len(self.by_id),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": LONG_AGO,
            },
        }
