"""Checks on what the bot does unasked, for when the faults have stopped."""

from collections import Counter

from tests.faults.promises import Promise

_OUTBOX_NONCE_LENGTH = 24


def nonces(world):
    """How many messages there are for each of the outbox's nonces."""
    sent = (m.data["nonce"] for channel in world.channels.values() for m in channel.messages)
    return Counter(nonce for nonce in sent if len(str(nonce)) == _OUTBOX_NONCE_LENGTH)


def check_posts(rig, expect):
    repeated = [nonce for nonce, count in nonces(rig.world).items() if count > 1]
    expect(not repeated, Promise.POSTED_ONCE, f"posted twice: {repeated}")
    owed = rig.store.rows("SELECT kind, destination FROM outbox")
    expect(not owed, Promise.POSTED_ONCE, f"still owed: {owed}")


def check_roles(rig, roles, expect):
    sql = "SELECT user_id FROM holdings JOIN players ON id = player WHERE role = :role"
    for guild, role in roles.items():
        owed = {user for (user,) in rig.store.rows(sql, role=role.id)}
        holders = {id for id, member in guild.members.items() if str(role.id) in member["roles"]}
        expect(holders == owed, Promise.ROLES_FOLLOW, f"{holders} hold it, not {owed}")
