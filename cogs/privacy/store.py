"""What a person can do about themselves, in every server at once: take a break, or be erased."""

from collections.abc import Iterator

from bot.casino import Casino, breaks, casinos, deposits, ledger, players, tallies
from bot.casino.ledger import Reason
from bot.casino.players import Player
from bot.chat.roles import awards
from bot.db import Database, Statement, slices
from bot.engine import Message
from bot.personal import IN_THEIR_SEASONS, Per, Stored
from cogs.privacy import declared, safeguards

TABLES = (Stored("removals", per=Per.NOBODY),)

# Seasons are listed so that a delete can follow its table's key.
_SEASONS = """
    WITH RECURSIVE seasons (n) AS (
        SELECT 1 UNION ALL
        SELECT n + 1 FROM seasons JOIN casinos ON guild = :guild AND n < season
    )
"""


async def take_break(db: Database, user: int, until: int) -> int:
    """Start or lengthen a break, so that no restore can undo it. Returns when it ends."""
    ends = await breaks.take_break(db, user, until)
    await safeguards.copy_out(db)
    return ends


async def erase(db: Database, user: int, key: int, now: float) -> list[Player]:
    """Cut every tie between a person and their wallets. Returns the players that they were."""
    erased = await players.everywhere(db, user)
    settings = await casinos.read(db, {player.guild for player in erased})
    tables = await declared.tables(db)
    steps = awards.erasing(user)
    for player in erased:
        steps += _erasing_player(player, settings[player.guild], tables, key, now)
    person = {"user": user, "mark": safeguards.person_mark(user)}
    steps += [Statement(sql, person) for sql in _erasing(tables, Per.PERSON)]
    logged = safeguards.logging_erasure(user, [player.guild for player in erased])
    await db.write(*steps, logged)
    await safeguards.copy_out(db)
    for player in erased:
        await slices.repeat(db, _unseating(player.id))
    return erased


async def finish_erasures(db: Database) -> None:
    """Delete what a crash left of erased players' histories, which go in slices."""
    sql = """
        SELECT id FROM players
        WHERE user_id IS NULL AND EXISTS (SELECT 1 FROM seats WHERE player = players.id)
    """
    for (player,) in await db.report(sql):
        await slices.repeat(db, _unseating(player))


def _unseating(player: int) -> Statement:
    return slices.deleting("seats", "player, round", "player = :player", player=player)


def _erasing(tables: list[Stored], *pers: Per) -> Iterator[str]:
    """Yield the declared SQL, latest feature first, as it may read an earlier one's rows."""
    for each in reversed(tables):
        if each.per not in pers:
            continue
        if each.erase is None and each.per is not Per.NOBODY:
            yield f"DELETE FROM {each.table} WHERE {each.whose}"
        for sql in each.erase or ():
            yield f"{_SEASONS} {sql}" if IN_THEIR_SEASONS in sql else sql


def _erasing_player(
    player: Player, casino: Casino, tables: list[Stored], key: int, now: float
) -> Iterator[Statement]:
    params = {
        "player": player.id,
        "guild": player.guild,
        "key": key,
        "at": int(now),
        "today": casino.day(now).number,
        "mark": player.erasure_mark,
    }
    for sql in deposits.forfeiting(Reason.ERASE, "player = :player"):
        yield Statement(sql, params)
    yield Statement(
        "UPDATE players SET present = 0 WHERE id = :player AND staked = 0 RETURNING id",
        params,
        or_refuse=Message("You have {currency} on a table. Finish that round or Leave first."),
    )
    for sql in (
        f"{ledger.setting_balances(Reason.ERASE, '0')} AND id = :player",
        """
        INSERT INTO erasures
        SELECT guild, :mark, daily_day, topped_up_at, :today, 1 FROM players
        WHERE id = :player AND has_wallet = 1
        ON CONFLICT (guild, mark) DO UPDATE SET
            daily_day = excluded.daily_day, topped_up_at = excluded.topped_up_at,
            erased_day = :today, forfeits_start = 1
        """,
        """
        UPDATE players SET user_id = NULL, name = '', seed = '', ping = 0, tips = 1,
            daily_day = 0, daily_streak = 0, daily_forgiven = 0, topped_up_at = 0 WHERE id = :player
        """,
        *_erasing(tables, Per.WALLET, Per.NOBODY),
        _unseating(player.id).sql,
    ):
        yield Statement(sql, params)
    period = "span = :span AND since = :since"
    yield Statement(
        f"{_SEASONS} DELETE FROM tallies WHERE {period} AND {IN_THEIR_SEASONS}",
        [
            params | {"span": span.value, "since": since}
            for span in tallies.Span
            for since in tallies.kept(span, now)
        ],
    )
