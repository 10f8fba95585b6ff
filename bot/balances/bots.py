"""The JSON of other bots: UnbelievaBoat's leaderboard and Red-DiscordBot's bank."""

from collections.abc import Sequence

from bot.balances.cells import quoted
from bot.balances.document import Object, parse
from bot.balances.sheet import MOST_ROWS, TOO_MANY_ROWS, Entry, Sheet, check, other_servers
from bot.engine import Message, Refusal

UNKNOWN = Message(
    "The JSON is neither an UnbelievaBoat leaderboard nor Red's cogs/Bank/settings.json. "
    "Use one of those, or a CSV file with the columns user_id and balance."
)


def read_json(text: str, guild: int) -> Sheet:
    document = parse(text)
    if isinstance(document, list):
        return _leaderboard(document, Object([], 1))
    if isinstance(document, Object):
        if isinstance(users := document.get("users"), list):
            return _leaderboard(users, document)
        # Red files a cog's settings under a number of the cog's choosing.
        for settings in (document, *document.values()):
            if isinstance(settings, Object) and settings.keys() & {"GLOBAL", "MEMBER", "USER"}:
                return _bank(settings, guild)
    raise Refusal(UNKNOWN)


def _leaderboard(users: Sequence[object], reply: Object) -> Sheet:
    if len(users) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    if users and not any(isinstance(user, Object) and "user_id" in user for user in users):
        raise Refusal(UNKNOWN)
    entries = []
    for place, user in enumerate(users, 1):
        if isinstance(user, Object):
            keys = ["total"] if "total" in user else ["cash", "bank"]
            entries.append(Entry(user.line, user.text("user_id"), [user.text(key) for key in keys]))
        else:
            flaw = Message("Item {place} of the list is not a user. Delete it.", place=place)
            entries.append(Entry(reply.line, "", [], flaw=flaw))
    format = Message("an UnbelievaBoat leaderboard")
    pages = reply.text("total_pages")
    if pages not in ("", "0", "1"):
        count = pages if pages.isdecimal() and len(pages) < 10 else quoted(pages)
        format = Message(
            "an UnbelievaBoat leaderboard (one page of {pages}: import the others too)", pages=count
        )
    return check(format, entries, ".")


def _bank(settings: Object, guild: int) -> Sheet:
    # Red leaves out a setting that is at its default, and a bank is per server by default.
    if settings.child("GLOBAL").text("is_global").lower() == "true":
        format, accounts = Message("a global Red-DiscordBot bank"), settings.child("USER")
    else:
        servers = settings.child("MEMBER")
        if not servers:
            raise Refusal(
                "This Red-DiscordBot file has no accounts under MEMBER, and is_global is not "
                "true. Check that it is cogs/Bank/settings.json."
            )
        if str(guild) not in servers:
            raise other_servers(guild, servers)
        format, accounts = Message("a Red-DiscordBot bank"), servers.child(str(guild))
    entries = [
        Entry(account.line, user.strip(), [account.text("balance")], account.text("name"))
        if isinstance(account, Object)
        else Entry(accounts.line, user.strip(), [""])
        for user, account in accounts.pairs
    ]
    return check(format, entries, ".")
