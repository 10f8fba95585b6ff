"""The witness's eye on tournaments and duels."""

import re
from collections import Counter, defaultdict

from bot.engine import CHIP
from cogs.duel import rules as duels
from cogs.duel.mode import is_duel
from cogs.tournament.rules import STACK, State
from cogs.tournament.state import entrants as entrants_of
from tests.faults.promises import Promise

_MARKUP = re.compile(r"<[^>]*>|#\d+")
"""Mentions and times, and the numbers that tell namesakes apart."""
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")
_LARGEST_COUNT = 31
"""Of points, players, rounds or seconds. A larger figure is an amount."""
_WALLET_PLAY = "SELECT key FROM transfers WHERE purse = 0 AND reason IN ('win', 'loss', 'return')"
_PROFITS = "SELECT player, CAST(SUM(profit) AS BIGINT) FROM tallies WHERE span = 0 GROUP BY player"


def _pool_of(table):
    """Who paid into it, how much each, and what it should have paid out."""
    contest = table.state
    if contest.state != State.FINISHED:
        return [], 0, 0
    if is_duel(table):
        return contest.people, contest.stake, 2 * contest.stake
    entrants = entrants_of(table)
    return entrants, contest.terms.buy_in, contest.terms.pool(len(entrants))


class Contests:
    def __init__(self, store, expect):
        self._store, self._expect = store, expect
        self.tables = {}
        """Each contest's table as it was last stored."""
        self.purses = {}
        """The contest of each round that was played in one."""
        self._stacks = defaultdict(Counter)
        self._public = defaultdict(lambda: {STACK})
        """The amounts that deals and settled rounds have made known."""

    def follow(self, id, table):
        old, self.tables[id] = self.tables.get(id), table
        is_new = table.round and not (old and old.dealt == table.dealt)
        if is_new:
            self.purses[table.last_bet] = id
            self._public[id] |= {box.bet for box in table.round.boxes.values()}
        if table.round and not table.in_play and (is_new or old.in_play):
            for box in table.round.boxes.values():
                self._stacks[id][box.player] += box.net
                self._public[id] |= {abs(box.net), STACK + self._stacks[id][box.player]}

    def check_shown(self, id, text):
        """Of the shared message, once it has begun. A stack less its bet would tell as much."""
        figures = [float(f.replace(",", "")) for f in _FIGURE.findall(_MARKUP.sub("", text))]
        told = {round(f * CHIP) for f in figures if f > _LARGEST_COUNT} - self._public[id]
        self._expect(not told, Promise.BETS_HIDDEN, f"{told} in {text!r}")

    def check_ends(self):
        """Once every table has timed out."""
        self._check_pools()
        self._check_purses()
        self._check_wallets_and_boards()

    def _check_pools(self):
        erased = self._erased()
        paid, kept = self._sums("key", "prize"), self._sums("payer", "buy-in")
        kept.subtract(self._sums("payee", "refund"))
        kept = Counter({player: amount for player, amount in kept.items() if player > 0})
        for id, table in self.tables.items():
            self._expect(not table.is_open, Promise.POOLED, f"{id} is still {table.state.state}")
            entrants, buy_in, pool = _pool_of(table)
            is_paid = paid[id] == pool or (not paid[id] and erased.issuperset(entrants))
            self._expect(is_paid, Promise.POOLED, f"{id} paid {paid[id]} of {pool}")
            kept.subtract(dict.fromkeys(entrants, buy_in))
            if is_duel(table) and pool:
                self._check_winner(id, table.state, erased)
        # An erased player has no wallet to return a buy-in to.
        astray = {p: left for p, left in kept.items() if left < 0 or (left and p not in erased)}
        self._expect(not astray, Promise.POOLED, f"buy-ins astray, by player: {astray}")
        absent = self._store.rows("SELECT contest, player FROM entries WHERE absent * prize > 0")
        self._expect(not absent, Promise.POOLED, f"prizes for the absent: {absent}")
        strays = paid.keys() - self.tables.keys()
        self._expect(not strays, Promise.POOLED, f"prizes for no contest: {strays}")

    def _check_winner(self, id, duel, erased):
        sql = "SELECT payee, amount FROM transfers WHERE key = :id AND reason = 'prize'"
        paid = dict(self._store.rows(sql, id=id))
        winners = [duel.winner] if duel.winner else duel.people
        due = {player: 2 * duel.stake // len(winners) for player in winners}
        is_right = paid == due or erased.intersection(winners)
        self._expect(is_right, Promise.POOLED, f"{id} paid {paid}, not {due}")

    def _check_purses(self):
        rows = self._store.rows("SELECT purse, player, balance, staked FROM purses")
        for id, player, balance, staked in rows:
            due = (duels.STACK if is_duel(self.tables[id]) else STACK) + self._stacks[id][player]
            detail = f"{player} has {balance} and {staked} staked in {id}, not {due}"
            self._expect((balance, staked) == (due, 0), Promise.BOOKS_BALANCE, detail)

    def _check_wallets_and_boards(self):
        in_wallets = {key for (key,) in self._store.rows(_WALLET_PLAY)}
        crossed = in_wallets & self.purses.keys()
        self._expect(not crossed, Promise.OWN_PURSE, f"wallets were paid for {crossed}")
        profits = Counter(dict(self._store.rows(_PROFITS)))
        profits.subtract(self._sums("payee", "win"))
        profits.update(self._sums("-payer", "loss"))
        wrong = {p: extra for p, extra in profits.items() if extra and p not in self._erased()}
        self._expect(not wrong, Promise.OWN_PURSE, f"profit that no wallet made: {wrong}")

    def _erased(self):
        return {id for (id,) in self._store.rows("SELECT id FROM players WHERE user_id IS NULL")}

    def _sums(self, by, reason):
        """Of the wallets' transfers."""
        where = "purse = 0 AND reason = :reason"
        sql = f"SELECT {by}, SUM(amount) FROM transfers WHERE {where} GROUP BY 1"
        return Counter({who: int(amount) for who, amount in self._store.rows(sql, reason=reason)})
