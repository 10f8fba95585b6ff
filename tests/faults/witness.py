"""Watches a run from outside the bot, and notes each promise that it sees broken.

It knows only what is in the database, what is sent to Discord, what is logged and what was pressed.
"""

import logging
import re
from collections import Counter, defaultdict
from math import inf

import orjson

from bot.chat.table import marks
from bot.engine import Move
from bot.tables import Key
from tests.faults import stored
from tests.faults.asking import Asking
from tests.faults.contests import Contests
from tests.faults.promises import Promise
from tests.faults.sights import cards_in, cards_on, face_up, groups_at, groups_in, insurers_in
from tests.faults.stamps import guild_of, ids_on, stamp_of, stamp_on, stamps
from tests.loopback.interactions import DEADLINE

_SECRET = re.compile(r"[0-9a-f]{64}")
_DUEL_STAGES = (":strength:", ":wager:", ":rematch")
_LOGGED_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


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
        self._steps, self._choices = {}, {}
        """Each step of a crowd as it was first stored, and the choices first drawn in it."""
        self.asking = Asking(self._versions, self.user_of)
        self.contests = Contests(self.store, self.expect)
        self.private = set()
        """The commands that asked for a private hand, and the rounds that were dealt as one."""
        self.met = Counter()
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

    def committed(self):
        texts = stored.texts_of(self.store.rows(stored.ROWS))
        for key in self._texts.keys() - texts.keys():
            self.expect(not self.tables.pop(key).stakes, Promise.NEVER_UNDONE, f"{key} vanished")
        for key, text in texts.items():
            if text != self._texts.get(key):
                self._follow(key, self.tables.get(key), stored.table_of(text))
        self._texts = texts

    def _follow(self, key, old, new):
        drawn, shown = (key, stamp_of(new)), self._face_up[key.guild]
        self.tables[key] = self._versions[drawn] = new
        visible = self._steps.setdefault(drawn, new) if new.mode.is_crowd and new.in_play else new
        shown[drawn] = shown.get(drawn, Counter()) | face_up(visible)
        if new.state:
            self.contests.follow(key.id, new)
        if old:
            where = f"{key} went from version {old.version} to {new.version}"
            self.expect(new.version > old.version, Promise.NEVER_UNDONE, where)
        if old and old.in_play:
            self._follow_round(key, old, new)
        elif new.round and not (old and old.dealt == new.dealt):
            self.dealt[new.last_bet] = new.round
            self.met.update({"crowd rounds": new.mode.is_crowd, "private rounds": new.private})
            if new.private:
                self.private.add(new.last_bet)

    def _follow_round(self, key, old, new):
        goes_on = (
            new.round
            and new.dealt == old.dealt
            and new.moves[: len(old.moves)] == old.moves
            and not face_up(old) - face_up(new)
        )
        self.expect(goes_on, Promise.NEVER_UNDONE, f"{key} lost its round at {new.version}")
        if goes_on:
            self.dealt[old.last_bet] = new.round
            unasked = list(self.asking.unasked(key, old, new))
            self.expect(not unasked, Promise.ASKED_FOR, f"{unasked} at {key}, {old.version}")
            self.expect(not self.asking.doubled, Promise.TAPPED_ONCE, self.asking.doubled[-1:])
            self.met["held bets"] += len(new.stacks.keys() - old.stacks.keys())
            for player, seat in new.seats.items():
                self.met["picks"] += len(seat.chosen.keys() - old.seat(player).chosen.keys())

    def overhear(self, method, path, body, files):
        if path.endswith("/callback"):
            self._responded_at.setdefault(path.split("/")[3], self.world.now())
        text = orjson.dumps(body).decode()
        self._check_secrets(text + "".join(data.decode("latin-1") for _, data in files), path)
        screen = body.get("data", body) if isinstance(body, dict) else {}
        cards, button = cards_on(screen), stamp_on(screen)
        if not (cards or button) or (guild := self._guild_behind(path)) is None:
            return
        shown, where = self._face_up[guild], f"{list(cards)} in {method} {path}"
        if button:
            drawn = Key(guild, button[0]), button[1]
            self._check_ids(drawn, screen)
            self._check_choices(drawn, screen)
            if any(":contest:" in id and id.endswith(":own") for id in ids_on(screen)):
                self.contests.check_shown(button[0], screen["embeds"][0].get("description", ""))
            self.expect(drawn in shown, Promise.STORED_FIRST, f"{drawn} in {method} {path}")
            unseen = [cards] if drawn in shown and not cards <= shown[drawn] else []
        else:  # a page of several rounds, or else a hint, a receipt, a proof or a closed table
            parts = map(cards_in, text.split("\\n")) if "custom_id" in text else [cards]
            unseen = [p for p in parts if not any(p <= up for up in reversed(shown.values()))]
        for part in unseen:
            is_early = any(part <= face_up(t) for t in self.tables.values() if t.mode.is_crowd)
            self.expect(False, Promise.STEP_HIDDEN if is_early else Promise.NO_LEAK, where)

    def _check_choices(self, drawn, screen):
        """A step tells only of moves made before it opened, and of the same ones throughout."""
        if opened := self._steps.get(drawn):
            text = screen["embeds"][0].get("description", "")
            told = groups, insurers = groups_in(text), insurers_in(text)
            has_insured = any(play.move is Move.INSURE for play in opened.round.plays)
            is_old = len(groups) <= groups_at(opened.round) and (has_insured or not insurers)
            is_same = told == self._choices.setdefault(drawn, told)
            self.expect(is_old and is_same, Promise.STEP_HIDDEN, f"{told} at {drawn}")

    def _check_ids(self, drawn, screen):
        key, (dealt, moves) = drawn
        if not (table := self._versions.get(drawn)) or table.solo:
            return
        if not table.in_play:
            lit = [id for id in ids_on(screen, lit=True) if ":move:" in id]
            self.expect(not lit, Promise.REACHES, f"{lit} between rounds")
        # Only an owner may change the buttons: by the limits, the boxes or the side bets.
        # A table of another kind is another table.
        ids = {id for id in ids_on(screen) if ":chip:" not in id}
        ids = {id for id in ids if not id.endswith((":box", ":ask-side"))}
        is_betting = any(":chip:" in id for id in ids_on(screen))
        stage = "betting" if is_betting else table.in_play.phase if moves < inf else "reveal"
        if table.state and not is_betting and not any(":move:" in id for id in ids):
            # A duel's offer, choice of opponent, betting and result may share one deal.
            stage = tuple(any(action in id for id in ids) for action in _DUEL_STAGES)
        is_crowd = marks.read(screen["embeds"][0].get("url")).is_crowd
        first = self._ids.setdefault((key, dealt, stage, is_crowd), ids)
        self.expect(ids == first, Promise.REACHES, f"{ids ^ first} changed in {stage}")

    def _guild_behind(self, path):
        _, kind, id, token, *_ = path.split("/")
        if kind != "channels":
            return guild_of(self.world.interactions[token].channel)
        return guild_of(self.world.channels[id]) if id in self.world.channels else None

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
                if not message.ephemeral:
                    self._check_public(message)
        malformed = [r for r in self.world.rejected if r.code == 50035 and "emojis" not in r.path]
        malformed += self.world.violations
        self.expect(not malformed, Promise.NO_ERRORS, malformed[:1])

    def _check_public(self, message):
        for version in message.history:
            is_receipt = (
                cards_in(version.data["content"])
                and " · " in version.data["content"]  # a table whose embed was dropped has no words
                and not version.data["embeds"]
                and not version.controls
            )
            self.expect(not is_receipt, Promise.STEP_HIDDEN, f"a public receipt: {version}")
            if found := stamp_on(version.data):
                table = self._versions.get((Key(guild_of(message.channel), found[0]), found[1]))
                is_private = table and table.solo and table.last_bet in self.private
                self.expect(not is_private, Promise.PRIVATE, version)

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
