"""Contests and their entries. The house holds the buy-ins until it pays or returns them."""

from collections.abc import Mapping, Sequence

from bot.casino import Casino
from bot.casino.contests import LONG_WAIT_SECONDS, Standing, State, Terms
from bot.engine import CHIP, Message
from bot.store import ledger, wallets
from bot.store.database import Database
from bot.store.driver import Params, Statement
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.store.players import Player
from bot.store.tables import Key

_IS_OPEN = "state IN ('lobby', 'running')"
_ENTRANTS = "JOIN entries ON entries.player = players.id WHERE contest = :contest"
_RESERVE_WINNINGS = """
    UPDATE entries SET gained = paid * (SELECT COUNT(*) - 1 FROM entries WHERE contest = :contest)
    WHERE contest = :contest
"""


def opening(key: Key, channel: int, terms: Terms, now: float) -> Statement:
    return Statement(
        """
        INSERT INTO contests (id, guild, channel, is_duel, state, starts_at, role, host, opened_at)
        VALUES (:id, :guild, :channel, :is_duel, 'lobby', :starts_at, :role, :host, :at)
        ON CONFLICT DO NOTHING RETURNING id
        """,
        key._asdict()
        | {"channel": channel, "is_duel": int(terms.is_duel)}
        | {"starts_at": terms.starts_at, "role": terms.role, "host": terms.host, "at": int(now)},
        or_refuse=Message(
            "This channel has a tournament already. Join that one, or use another channel."
        ),
    )


def joining(
    contest: int, terms: Terms, casino: Casino, player: Player, key: int, now: float
) -> list[Statement]:
    is_capped = terms.capped and terms.buy_in > 0
    params = wallets.day_params(player, now, casino) | {
        "contest": contest,
        "season": casino.season,
        "at": int(now),
        "paid": terms.buy_in,
        "capped": int(is_capped),
        "cap": casino.gift_cap * CHIP,
    }
    statements = [
        Statement(
            """
            INSERT INTO entries (contest, player, guild, season, at, paid, capped, lost)
            VALUES (:contest, :player, :guild, :season, :at, :paid, :capped, :paid)
            """,
            params,
        )
    ]
    if terms.is_duel:
        statements.append(_in_no_other_duel(params))
    if terms.buy_in:
        statements.append(Transfer(key, Reason.BUY_IN, player.id, HOUSE, terms.buy_in).at(now))
    if is_capped:
        statements += [Statement(_RESERVE_WINNINGS, params), *_within_caps(casino, params)]
    return statements


def _in_no_other_duel(params: Params) -> Statement:
    return Statement(
        """
        SELECT 1 WHERE NOT EXISTS (
            SELECT 1 FROM entries JOIN contests ON id = contest
            WHERE player = :player AND place IS NULL AND is_duel = 1 AND contest <> :contest
        )
        """,
        params,
        or_refuse=Message("You have a duel open already. Finish or withdraw it first."),
    )


def _within_caps(casino: Casino, params: Params) -> list[Statement]:
    cap = "CAST(:cap AS BIGINT)"
    return [
        Statement(
            f"SELECT 1 WHERE NOT {wallets.ERASED_TODAY}"
            f" AND {wallets.gifts_today('payer')} <= {cap}",
            params,
            or_refuse=Message(
                "What you lose to other members counts as a gift, and this could take you past "
                "the cap of {cap:,} a day. Play for less, or try tomorrow.",
                cap=casino.gift_cap,
            ),
        ),
        Statement(
            f"""
            SELECT 1 WHERE NOT EXISTS (
                SELECT 1 FROM entries WHERE contest = :contest
                    AND {wallets.gifts_today("payee", "entries.player")} > {cap}
            )
            """,
            params,
            or_refuse=Message(
                "What is won from other members counts as a gift, and this pool could take a "
                "player past the cap of {cap:,} a day. Play for less, or ask staff to host.",
                cap=casino.gift_cap,
            ),
        ),
    ]


def leaving(contest: int, player: int, key: int, now: float) -> list[Statement]:
    params = {"contest": contest, "player": player, "key": key, "at": int(now)}
    steps = (
        ledger.paying(Reason.REFUND, "paid", f"{_ENTRANTS} AND player = :player"),
        "DELETE FROM entries WHERE contest = :contest AND player = :player",
        f"{_RESERVE_WINNINGS} AND capped = 1",
    )
    return [Statement(sql, params) for sql in steps]


def beginning(contest: int, now: float) -> list[Statement]:
    steps = (
        "UPDATE contests SET state = 'running' WHERE id = :contest",
        "UPDATE contests SET owes_ping = 1"
        " WHERE id = :contest AND is_duel = 0 AND opened_at < :long_ago",
        "UPDATE players SET listed = 1"
        " WHERE id IN (SELECT player FROM entries WHERE contest = :contest)",
    )
    params = {"contest": contest, "long_ago": int(now) - LONG_WAIT_SECONDS}
    return [Statement(sql, params) for sql in steps]


def calling_off(contest: int, now: float) -> list[Statement]:
    """It needs nothing of the table, so it serves one that cannot be read, too."""
    steps = (
        ledger.paying(Reason.REFUND, "paid", f"{_ENTRANTS} AND place IS NULL"),
        "DELETE FROM entries WHERE contest = :contest AND place IS NULL",
        "UPDATE contests SET state = 'called-off', announced = 1"
        f" WHERE id = :contest AND {_IS_OPEN}",
    )
    return [Statement(sql, {"contest": contest, "key": contest, "at": int(now)}) for sql in steps]


def finishing(
    contest: int, ranked: Sequence[Standing], prizes: Mapping[int, int], now: float
) -> list[Statement]:
    """Nobody has won if all are tied."""
    params = {"contest": contest, "key": contest, "at": int(now)}
    results: list[Params] = [
        params
        | {"player": player, "place": place, "stack": stack, "prize": prizes.get(player, 0)}
        | {"won": int(place == 1 and ranked[-1].place > 1)}
        for place, player, stack, _ in ranked
    ]
    return [
        Statement(
            """
            UPDATE entries SET at = :at, place = :place, stack = :stack, prize = :prize, won = :won
            WHERE contest = :contest AND player = :player
            """,
            results,
        ),
        Statement(
            """
            UPDATE entries SET
                lost = CASE WHEN paid > prize THEN paid - prize ELSE 0 END,
                gained = CASE WHEN prize > paid THEN prize - paid ELSE 0 END
            WHERE contest = :contest
            """,
            params,
        ),
        Statement(ledger.paying(Reason.PRIZE, "prize", _ENTRANTS), params),
        Statement(f"UPDATE contests SET state = '{State.FINISHED}' WHERE id = :contest", params),
    ]


async def latest_tournament(db: Database, guild: int, channel: int) -> int | None:
    """The channel's open tournament, or else its last one that was played."""
    sql = f"""
        SELECT id FROM contests
        WHERE guild = :guild AND channel = :channel AND is_duel = 0 AND state <> 'called-off'
        ORDER BY {_IS_OPEN} DESC, id DESC LIMIT 1
    """
    rows = await db.read(sql, guild=guild, channel=channel)
    return rows[0][0] if rows else None


async def being_played(db: Database, player: int, channel: int) -> int | None:
    """The contest that a player's `/bet` in a channel is for. A duel comes first."""
    sql = """
        SELECT id FROM entries JOIN contests ON id = contest
        WHERE player = :player AND place IS NULL AND channel = :channel AND state = 'running'
        ORDER BY is_duel DESC LIMIT 1
    """
    rows = await db.read(sql, player=player, channel=channel)
    return rows[0][0] if rows else None
