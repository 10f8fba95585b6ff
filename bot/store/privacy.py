"""What a person can do about themselves, in every server at once: take a break, or be erased."""

from collections.abc import Iterator, Sequence

from bot.casino import Casino
from bot.casino.acts import Act
from bot.engine import Message
from bot.store import boards, casinos, challenges, ledger, players, reminders, slices, tallies
from bot.store.database import Database
from bot.store.driver import Row, Statement
from bot.store.ledger import Reason
from bot.store.owners import act_of
from bot.store.players import Player


async def take_break(db: Database, user: int, until: int) -> int:
    """Start or lengthen a break, and return when it ends. Nothing shortens one."""
    sql = """
        INSERT INTO breaks VALUES (:user, :until) ON CONFLICT (user_id) DO UPDATE SET
            until = CASE WHEN breaks.until > :until THEN breaks.until ELSE :until END
        RETURNING until
    """
    [(ends,)] = await db.write(Statement(sql, {"user": user, "until": until}))
    return int(ends)


async def break_until(db: Database, user: int) -> int:
    rows = await db.read("SELECT until FROM breaks WHERE user_id = :user", user=user)
    return rows[0][0] if rows else 0


async def forget_ended_breaks(db: Database, now: float) -> None:
    await slices.repeat(db, slices.deleting("breaks", "user_id", "until < :now", now=int(now)))


async def standings(db: Database, player: Player) -> Sequence[Row]:
    """Each season that has ended, and what the player held then."""
    sql = "SELECT season, balance FROM standings WHERE guild = :guild AND player = :id ORDER BY 1"
    return await db.report(sql, guild=player.guild, id=player.id)


async def deeds(db: Database, player: Player) -> list[tuple[int, bool, Act | str]]:
    """The owners' log, where it names the player: when, whether it was by them, and what."""
    sql = """
        SELECT at, actor = :id, deed FROM owner_log
        WHERE guild = :guild AND :id IN (actor, subject) ORDER BY at, key
    """
    rows = await db.report(sql, guild=player.guild, id=player.id)
    return [(at, bool(by_them), act_of(deed)) for at, by_them, deed in rows]


async def erase(db: Database, user: int, key: int, now: float) -> list[Player]:
    """Cut every tie between a person and their wallets. Returns the players that they were."""
    erased = await players.everywhere(db, user)
    settings = await casinos.read(db, {player.guild for player in erased})
    steps = [step for each in erased for step in _erase(each, settings[each.guild], user, key, now)]
    # /fair keeps a solo table, for the sake of its secret, even for someone with no wallet.
    idle = Statement("DELETE FROM tables WHERE id = :user AND stakes = '[]'", {"user": user})
    await db.write(*steps, idle, reminders.stopping(user))
    for player in erased:
        await slices.repeat(db, _unseating(player.id))
    return erased


async def finish_erasures(db: Database) -> None:
    """A long history goes in slices once its name has gone, and a crash may leave some."""
    sql = """
        SELECT id FROM players
        WHERE user_id IS NULL AND EXISTS (SELECT 1 FROM seats WHERE player = players.id)
    """
    for (player,) in await db.report(sql):
        await slices.repeat(db, _unseating(player))


def _unseating(player: int) -> Statement:
    return slices.deleting("seats", "player, round", "player = :id", id=player)


def _erase(player: Player, casino: Casino, user: int, key: int, now: float) -> Iterator[Statement]:
    params = {
        "id": player.id,
        "guild": player.guild,
        "key": key,
        "at": int(now),
        "today": casino.day(now).number,
        "mark": players.erasure_mark(player.guild, user),
    }
    yield Statement(
        "UPDATE players SET present = 0 WHERE id = :id AND staked = 0 RETURNING id",
        params,
        or_refuse=Message(
            "You have {currency} on a table. Finish that round or Leave, then erase your data."
        ),
    )
    # Seasons are listed so that the deletes can follow each table's key.
    seasons = """
        WITH RECURSIVE seasons (n) AS (
            SELECT 1 UNION ALL
            SELECT n + 1 FROM seasons JOIN casinos ON guild = :guild AND n < season
        )
    """
    theirs = "guild = :guild AND season IN (SELECT n FROM seasons) AND player = :id"
    for sql in (
        f"{ledger.setting_balances(Reason.ERASE, '0')} AND id = :id",
        """
        INSERT INTO erasures
        SELECT guild, :mark, daily_day, topped_up_at, :today, 1 FROM players
        WHERE id = :id AND has_wallet = 1
        ON CONFLICT (guild, mark) DO UPDATE SET
            daily_day = excluded.daily_day, topped_up_at = excluded.topped_up_at,
            erased_day = :today, forfeits_start = 1
        """,
        """
        UPDATE players SET user_id = NULL, name = '', seed = '', ping = 0, tips = 1,
            daily_day = 0, daily_streak = 0, daily_forgiven = 0, topped_up_at = 0 WHERE id = :id
        """,
        *challenges.ERASING,
        _unseating(player.id).sql,
        "DELETE FROM habits WHERE player = :id",
        "DELETE FROM trainees WHERE player = :id",
        "DELETE FROM memories WHERE player = :id",
        "DELETE FROM purchases WHERE player = :id",
        "DELETE FROM progress WHERE player = :id",
        "DELETE FROM badges WHERE player = :id",
        "DELETE FROM holdings WHERE player = :id",
        *(f"{seasons} {boards.vacating(board, theirs)}" for board in boards.Board),
        f"{seasons} DELETE FROM standings WHERE {theirs}",
    ):
        yield Statement(sql, params)
    yield Statement(
        f"{seasons} DELETE FROM tallies WHERE span = :span AND since = :since AND {theirs}",
        [
            params | {"span": span.value, "since": since}
            for span in tallies.Span
            for since in tallies.kept(span, now)
        ],
    )
