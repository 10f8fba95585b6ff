"""Watches a run from outside the bot, and notes each promise that it sees broken.

It knows only what is in the database, what is sent to Discord, what is logged and what was pressed.
"""

import logging
import re
from collections import Counter, defaultdict
from enum import StrEnum
from math import inf

import orjson

from bot.engine import Move
from bot.rounds.record import Note
from bot.tables import Key, codec
from tests.faults.stamps import ids_on, stamp_of, stamp_on, stamps
from tests.loopback.interactions import DEADLINE

_SECRET = re.compile(r"[0-9a-f]{64}")
_SHOWN_CARD = re.compile(r"<:([2-9TJQKA][cdhs]):\d+>|`(10|[2-9JQKA])([♣♦♥♠])`")
_LOGGED_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
_TYPED = {"insure": Move.INSURE}


class Promise(StrEnum):
    BOOKS_BALANCE = "chips are conserved and no wallet is negative"
    PAID_ONCE = "every dealt round is paid, exactly once"
    STORED_FIRST = "nothing is shown before it is stored"
    NEVER_UNDONE = "what is stored or shown is never undone"
    NO_LEAK = "no hole card, live secret or token gets out"
    ASKED_FOR = "a move answers the decision that its message showed"
    REACHES = "a channel's table keeps its ids within a stage, and lights no move between rounds"
    DEAD = "an interaction that arrives too late to be answered changes nothing"
    LOOKING = "looking makes no wallet"
    IN_TIME = "a running bot sends its first response within two seconds"
    NO_ERRORS = "no error is logged, and no request is malformed"
    RECOVERS = "once the faults stop, every table can be shown, and then is let go"


class Witness(logging.Handler):
    def __init__(self, rig):
        super().__init__()
        self.store, self.world = rig.store, rig.world
        self.broken = defaultdict(list)
        self.tables = {}
        """Each table as it is stored now."""
        self.dealt = {}
        """Each round ever stored, in its latest state."""
        self._texts, self._versions = {}, {}
        self._face_up = defaultdict(dict)
        self._presses = defaultdict(list)
        self._users, self._responded_at, self._ids = {}, {}, {}
        self.held_up = {}
        """When each interaction that the gateway kept waiting reached the bot."""

    def expect(self, holds, promise, detail):
        if not holds:
            self.broken[promise].append(f"at {self.world.now():.3f}: {detail}")

    def user_of(self, player):
        if player not in self._users:
            self._users |= self.store.rows("SELECT id, user_id FROM players WHERE user_id > 0")
        return self._users.get(player)

    def pressed(self, user, message, custom_id):
        if custom_id.startswith("table:"):
            shown = stamp_on(message.data) or (None, (None, 0))  # a table that has just moved
            _, _, table, drawn, action, *value = custom_id.split(":")
            if move := Move(*value) if action == "move" else _TYPED.get(action):
                key, (_, moves) = Key(_guild_of(message.channel), int(table)), shown[1]
                answered = self._versions.get((key, (int(drawn), moves)))
                self._presses[key, user.id, move].append(answered)

    def committed(self):
        rows = self.store.rows("SELECT guild, id, state FROM tables")
        texts = {Key(guild, id): text for guild, id, text in rows}
        for key in self._texts.keys() - texts.keys():
            self.expect(not self.tables.pop(key).stakes, Promise.NEVER_UNDONE, f"{key} vanished")
        for key, text in texts.items():
            if text != self._texts.get(key):
                self._follow(key, self.tables.get(key), codec.decode(text))
        self._texts = texts

    def _follow(self, key, old, new):
        drawn, face_up = (key, stamp_of(new)), self._face_up[key.guild]
        self.tables[key] = self._versions[drawn] = new
        face_up[drawn] = face_up.get(drawn, Counter()) | _face_up(new)
        if new.round and not new.stacks and (new.in_play or not old or _differs(old, new)):
            self.dealt[new.last_bet] = new.round
        if not old:
            return
        where = f"{key} went from version {old.version} to {new.version}"
        self.expect(new.version > old.version, Promise.NEVER_UNDONE, where)
        if old.in_play:
            goes_on = (
                new.round
                and new.last_bet == old.last_bet
                and new.moves[: len(old.moves)] == old.moves
                and not _face_up(old) - _face_up(new)
            )
            self.expect(goes_on, Promise.NEVER_UNDONE, f"{where}, and lost its round")
            for made in new.moves[len(old.moves) :]:
                is_forced = made.note & (Note.TIMED_OUT | Note.CLOSED)
                if not is_forced and made.play.move is not Move.DECLINE:
                    self._check_asked_for(key, old, made.play)

    def _check_asked_for(self, key, table, play):
        player = table.round.boxes[play.box].player

        def question(table):
            round = table and table.in_play
            theirs = round and [p for p in round.plays if round.boxes[p.box].player == player]
            return round and (table.last_bet, theirs)

        drawn_for = self._presses[key, self.user_of(player), play.move]
        asked = any(question(drawn) == question(table) for drawn in reversed(drawn_for))
        self.expect(asked, Promise.ASKED_FOR, f"{play} at {key}, version {table.version}")

    def overhear(self, method, path, body, files):
        if path.endswith("/callback"):
            self._responded_at.setdefault(path.split("/")[3], self.world.now())
        text = orjson.dumps(body).decode()
        self._check_secrets(text + "".join(data.decode("latin-1") for _, data in files), path)
        screen = body.get("data", body) if isinstance(body, dict) else {}
        cards, button = _cards_in(text), stamp_on(screen)
        if not (cards or button) or (guild := self._guild_behind(path)) is None:
            return
        stored = self._face_up[guild]
        if button:
            drawn = Key(guild, button[0]), button[1]
            self._check_ids(drawn, screen)
            self.expect(drawn in stored, Promise.STORED_FIRST, f"{drawn} in {method} {path}")
            is_seen = drawn not in stored or cards <= stored[drawn]
        else:  # a page of several rounds, or else a hint, a proof or a closed table
            parts = map(_cards_in, text.split("\\n")) if "custom_id" in text else [cards]
            is_seen = all(any(part <= up for up in reversed(stored.values())) for part in parts)
        self.expect(is_seen, Promise.NO_LEAK, f"{list(cards)} in {method} {path}")

    def _check_ids(self, drawn, screen):
        key, (dealt, moves) = drawn
        if not (table := self._versions.get(drawn)) or table.solo:
            return
        if not table.in_play:
            lit = [id for id in ids_on(screen, lit=True) if ":move:" in id]
            self.expect(not lit, Promise.REACHES, f"{lit} between rounds")
        # Only an owner may change the buttons: by the limits, the boxes or the side bets.
        ids = {id for id in ids_on(screen) if ":chip:" not in id}
        ids = {id for id in ids if not id.endswith((":box", ":ask-side"))}
        is_betting = any(":chip:" in id for id in ids_on(screen))
        stage = "betting" if is_betting else table.in_play.phase if moves < inf else "reveal"
        first = self._ids.setdefault((key, dealt, stage), ids)
        self.expect(ids == first, Promise.REACHES, f"{ids ^ first} changed in {stage}")

    def _guild_behind(self, path):
        _, kind, id, token, *_ = path.split("/")
        if kind != "channels":
            return _guild_of(self.world.interactions[token].channel)
        return _guild_of(self.world.channels[id]) if id in self.world.channels else None

    def _check_secrets(self, text, where):
        if found := set(_SECRET.findall(text)):
            live = {table.next_secret.hex() for table in self.tables.values()}
            live |= {t.deal.shoe.secret.hex() for t in self.tables.values() if t.shoe_is_live}
            self.expect(not found & live, Promise.NO_LEAK, f"a live secret in {where}")

    def emit(self, record):
        line = self.format(record)
        self.expect(record.levelno < logging.ERROR, Promise.NO_ERRORS, line)
        self._check_secrets(line, "the log")
        if record.name.startswith(("bot", "cogs")):
            self.expect(not _LOGGED_CARD.search(line), Promise.NO_LEAK, line)
        self.expect("token-" not in line, Promise.NO_LEAK, line)

    def check_books(self):
        faults = self.store.audit()
        faults += self.store.rows("SELECT id FROM players WHERE balance < 0 OR staked < 0")
        self.expect(not faults, Promise.BOOKS_BALANCE, faults[:3])

    def check_responses(self, since, dropped):
        """For the bot that has run since then, and has knowingly dropped some floods."""
        late = [
            token
            for token, sent in self.world.interactions.items()
            if since <= sent.sent_at < self.world.now() - 2
            and sent not in self.held_up
            and self._responded_at.get(token, inf) > sent.sent_at + 2
        ]
        self.expect(len(late) <= dropped, Promise.IN_TIME, late[:3])

    def check_messages(self):
        for channel in self.world.channels.values():
            for message in channel.messages:
                shown = stamps(message)
                self.expect(shown == sorted(shown), Promise.NEVER_UNDONE, f"{message.id}: {shown}")
        malformed = [r for r in self.world.rejected if r.code == 50035 and "emojis" not in r.path]
        malformed += self.world.violations
        self.expect(not malformed, Promise.NO_ERRORS, malformed[:1])

    def check_interactions(self, looker):
        causes = {key for (key,) in self.store.rows("SELECT key FROM transfers")}
        causes |= {key for (key,) in self.store.rows("SELECT key FROM owner_log")}
        dead = {sent.id for sent, at in self.held_up.items() if at > sent.sent_at + DEADLINE}
        self.expect(not dead & causes, Promise.DEAD, dead & causes)
        wallets = {user for (user,) in self.store.rows("SELECT user_id FROM players")}
        self.expect(looker.id not in wallets, Promise.LOOKING, looker.name)

    def check_payouts(self):
        """Once every table has timed out: the house has paid just what the cards called for."""
        recorded = {id for (id,) in self.store.rows("SELECT id FROM rounds")}
        self.expect(recorded == self.dealt.keys(), Promise.PAID_ONCE, recorded ^ self.dealt.keys())
        owed = Counter()
        for round in self.dealt.values():
            for box in round.boxes.values():
                owed[box.player] += box.net
        sql = "SELECT payer, payee, amount FROM transfers WHERE reason IN ('win', 'loss')"
        for payer, payee, amount in self.store.rows(sql):
            owed[abs(payer + payee)] += amount if payer else -amount
        wrong = {player: amount for player, amount in owed.items() if amount}
        self.expect(not wrong, Promise.PAID_ONCE, f"still owed, by player: {wrong}")
        staked = self.store.rows("SELECT id, staked FROM players WHERE staked > 0 OR reserved <> 0")
        self.expect(not staked, Promise.PAID_ONCE, f"still on the tables: {staked}")


def _differs(old, new):
    """Whether a table's round is new or has moved on, as against lying there from before."""
    return bool(old.in_play) or not old.deal or _place(old.deal) != _place(new.deal)


def _place(deal):
    return deal.shoe.secret, deal.start


def _cards_in(text):
    found = _SHOWN_CARD.findall(text)
    return Counter(emoji or rank.replace("10", "T") + _SUITS[suit] for emoji, rank, suit in found)


def _face_up(table):
    if not (round := table.round):
        return Counter()
    hands = [hand for box in round.boxes.values() for hand in box.hands]
    dealer = round.dealer[:1] if table.in_play else round.dealer
    return Counter([*dealer, *(card for hand in hands for card in hand.cards)])


def _guild_of(channel):
    return channel.guild.id if channel.guild else 0
