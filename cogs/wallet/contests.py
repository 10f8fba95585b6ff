"""Writes tournaments, duels and their entries. A buy-in is a deposit until its contest ends."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.casino import Casino, deposits, ledger, outbox, staff
from bot.casino.ledger import Reason
from bot.db import Database, Params, Statement
from bot.engine import CHIP, Message
from bot.tables import Draft
from bot.tables.store import Key
from cogs.wallet import store as wallets

_CHANNEL = "CAST(channel AS TEXT)"
IS_OPEN = "state IN ('lobby', 'running')"
_ENTRANTS = "JOIN entries ON entries.player = players.id WHERE contest = :contest"
_RESERVE_WINNINGS = """
    UPDATE entries SET gained = paid * (SELECT COUNT(*) - 1 FROM entries WHERE contest = :contest)
    WHERE contest = :contest
"""
_ONE_DUEL = """
    SELECT 1 WHERE 2 > (
        SELECT COUNT(*) FROM entries JOIN contests ON id = contest
        WHERE player = :player AND place IS NULL AND is_duel = 1
    )
"""


class Why(StrEnum):
    """Why a contest was called off. These are stored, so they never change."""

    CANCELLED = "cancelled"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    """By a duel's challenger."""
    EXPIRED = "expired"
    TOO_FEW = "too-few"
    NOBODY_PLAYED = "nobody-played"
    CHANNEL_GONE = "channel-gone"
    NEW_SEASON = "new-season"
    REPLACED = "replaced"
    """By a tournament that staff host."""


class Offer(NamedTuple):
    """What a contest's row says of its terms. People are player ids, and 0 is nobody."""

    host: int
    starts_at: int
    is_duel: bool = False
    invited: int = 0
    role: int = 0
    capped: bool = True


class Standing(NamedTuple):
    place: int
    player: int
    stack: int
    is_out: bool
    is_absent: bool = False


def unable(draft: Draft, players: Iterable[int]) -> list[int]:
    """List those of some players who are on a break or barred, or have been erased."""
    known = [draft.players[player] for player in players]
    return [each.id for each in known if not each.user_id or draft.now < each.break_until]


async def are_rivals(db: Database, one: int, other: int) -> bool:
    """Whether two players are in the same contest, and it has begun."""
    sql = """
        SELECT 1 FROM entries AS own JOIN entries AS theirs USING (contest)
        JOIN contests ON id = contest
        WHERE own.player = :one AND theirs.player = :other AND state = 'running'
    """
    return bool(await db.read(sql, one=one, other=other))


def opening(key: Key, channel: int, offer: Offer, now: float) -> Statement:
    kind = {"is_duel": int(offer.is_duel), "by_staff": int(not offer.capped)}
    return Statement(
        """
        INSERT INTO contests (
            id, guild, channel, is_duel, by_staff, state,
            starts_at, role, host, invited, opened_at
        ) VALUES (
            :id, :guild, :channel, :is_duel, :by_staff, 'lobby',
            :starts_at, :role, :host, :invited, :at
        )
        ON CONFLICT DO NOTHING RETURNING id
        """,
        key._asdict() | offer._asdict() | kind | {"channel": channel, "at": int(now)},
        or_refuse=Message("This channel has a tournament already. Use another channel."),
    )


def joining(draft: Draft, player: int, buy_in: int, *, capped: bool) -> list[Statement]:
    """Enter a player, and take their buy-in. If `capped`, it must fit the gift cap."""
    contest, casino, now = draft.key.id, draft.casino, draft.now
    is_capped = capped and buy_in > 0
    params = wallets.day_params(draft.players[player], now, casino) | {
        "contest": contest,
        "season": casino.season,
        "at": int(now),
        "paid": buy_in,
        "capped": int(is_capped),
        "cap": casino.gift_cap * CHIP,
    }
    entering = """
        INSERT INTO entries (contest, player, guild, season, at, paid, capped, lost)
        VALUES (:contest, :player, :guild, :season, :at, :paid, :capped, :paid)
    """
    in_a_duel = Message("Finish or withdraw your open duel first.")
    statements = [Statement(entering, params), Statement(_ONE_DUEL, params, or_refuse=in_a_duel)]
    if buy_in:
        statements += deposits.paying_in(Reason.BUY_IN, player, contest, buy_in, draft.cause, now)
    if is_capped:
        statements += [Statement(_RESERVE_WINNINGS, params), *_within_caps(casino, params)]
    return statements


def _within_caps(casino: Casino, params: Params) -> list[Statement]:
    cap = "CAST(:cap AS BIGINT)"
    return [
        Statement(
            f"SELECT 1 WHERE NOT {wallets.ERASED_TODAY}"
            f" AND {wallets.gifts_today('payer')} <= {cap}",
            params,
            or_refuse=Message(
                "Losing could take you past the gift cap of {cap:,} a day. Play for less.",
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
                "This prize could take a player past the gift cap of {cap:,} a day. "
                "Ask staff to host.",
                cap=casino.gift_cap,
            ),
        ),
    ]


def _steps(contest: int, now: float, *steps: str, **more: object) -> list[Statement]:
    params = {"contest": contest, "key": contest, "at": int(now)} | more
    return [Statement(sql, params) for sql in steps]


def leaving(contest: int, player: int, now: float) -> list[Statement]:
    reserving = f"{_RESERVE_WINNINGS} AND capped = 1"
    return _steps(contest, now, *_refunding("player = :player"), reserving, player=player)


def _refunding(whose: str) -> list[str]:
    # Format 2 left a buy-in with the house, where it stays if its wallet had no room to stake it.
    with_the_house = "player NOT IN (SELECT player FROM deposits WHERE purse = :contest)"
    unfinished = f"place IS NULL AND {whose}"
    return [
        ledger.paying(Reason.REFUND, "paid", f"{_ENTRANTS} AND {unfinished} AND {with_the_house}"),
        *deposits.returning(Reason.REFUND, f"purse = :contest AND {whose}"),
        f"DELETE FROM entries WHERE contest = :contest AND {unfinished}",
    ]


def beginning(contest: int, now: float) -> list[Statement]:
    running = "UPDATE contests SET state = 'running' WHERE id = :contest"
    listing = """
        UPDATE players SET listed = 1
        WHERE listed = 0 AND id IN (SELECT player FROM entries WHERE contest = :contest)
    """
    return _steps(contest, now, running, listing)


def calling_off(contest: int, why: Why, now: float) -> list[Statement]:
    """Return every buy-in. It needs nothing of the table, so it serves an unreadable one too."""
    ending = f"""
        UPDATE contests SET state = 'called-off', why = :why, ended_at = :at
        WHERE id = :contest AND {IS_OPEN}
    """
    steps = _steps(contest, now, *_refunding("TRUE"), ending, why=why.value)
    return [*steps, staff.unspending(contest)]


def finishing(
    contest: int, ranked: Sequence[Standing], prizes: Mapping[int, int], now: float
) -> list[Statement]:
    """Store the places and pay the prizes. Nobody has won if all are tied."""
    places: list[Params] = [
        each._asdict()
        | {"contest": contest, "at": int(now), "prize": prizes.get(each.player, 0)}
        | {"won": int(each.place == 1 and ranked[-1].place > 1), "absent": int(each.is_absent)}
        for each in ranked
    ]
    placing = """
        UPDATE entries SET
            at = :at, place = :place, stack = :stack, prize = :prize, won = :won, absent = :absent
        WHERE contest = :contest AND player = :player
    """
    steps = (
        """
        UPDATE entries SET
            lost = CASE WHEN paid > prize THEN paid - prize ELSE 0 END,
            gained = CASE WHEN prize > paid THEN prize - paid ELSE 0 END
        WHERE contest = :contest
        """,
        *deposits.forfeiting(Reason.BUY_IN, "purse = :contest"),
        ledger.paying(Reason.PRIZE, "prize", _ENTRANTS),
        "UPDATE contests SET state = 'finished', ended_at = :at WHERE id = :contest",
    )
    return [Statement(placing, places), *_steps(contest, now, *steps)]


def queuing(
    contest: int, kind: str, now: float, destination: str = _CHANNEL, test: str = "TRUE"
) -> list[Statement]:
    """Queue an intent about a contest. `destination` and `test` are SQL on its row."""
    intent = f"""
        SELECT guild, '{kind}', id, '', {destination}, CAST(NULL AS BIGINT)
        FROM contests WHERE id = :contest AND {test}
    """
    return _steps(contest, now, outbox.adding_each(intent))
