"""People in several servers, doing at random all that the bot lets them do."""

import asyncio
from contextlib import suppress

from bot.casino.books import BOOKS
from bot.tables import Key, Stage
from cogs.duel.mode import is_duel, whose_turn
from cogs.tournament.state import entrants, is_contest
from tests.faults.stamps import guild_of, stamp_on
from tests.loopback import Unanswered, Upload
from tests.loopback.limits import BUTTON

AMOUNTS = ("1", "5", "10", "10", "25", "50", "100", "half", "all", "0", "1m")
BUY_INS = ("0", "7", "25", "100")
SETTINGS = {
    "rules": {
        "book": list(BOOKS),
        "decks": [1, 2, 6],
        "side_bets": [True, False],
        "surrender": ["none", "late", "early"],
        "boxes_per_player": [1, 3],
        "blackjack_pays": ["3:2", "6:5"],
        "hole_card": ["peek", "none"],
        "double_on": ["any", "9-11", "10-11"],
        "split_aces": ["one_card", "free", "resplit"],
    },
    "limits": {"minimum": ["1", "5"], "maximum": ["100", "2k"]},
    "channel-book": {"book": list(BOOKS)},
    "channel-table": {"kind": ["crowd", "seats", "any", "any"]},
    "shoe": {"lasting": [True, True, False]},
    "timers": {"betting": [5, 20], "turn": [10, 30], "solo": [10, 120]},
}
PLAYERS_A_SERVER = 6
OFTEN = 60
"""The weight of a deed that a run is steered to. The usual ones add up to twice this."""


class Crowd:
    def __init__(self, world, witness, random, servers, often=()):
        self.world, self.witness, self.random = world, witness, random
        self.owner = world.user("Owner")
        self.users = [world.user(f"Player {n}") for n in range(3 * servers + 3)]
        for user in self.users:
            user.lag = random.choice([0, 0.3, 0.6])
        self.looker = world.user("Looker")
        self.guilds = [world.guild() for _ in range(servers)]
        self.regulars, self.prize_roles = {}, {}
        for place, guild in enumerate(self.guilds):
            self.prize_roles[guild] = guild.role("Champion")
            guild.join(self.owner, manage_guild=True)
            guild.join(world.bot, manage_roles=True)
            guild.channel().thread()
            self.regulars[guild] = self.users[3 * place :][:PLAYERS_A_SERVER]
        self._doings = set()
        self._weights = {
            **{self.play_solo: 8, self.bet: 12, self.move: 32, self.press: 22},
            **{self.press_old: 6, self.press_twice: 5, self.look: 4, self.give: 2, self.chat: 1},
            **{self.change_settings: 1.5, self.change_wallet: 1.5, self.close: 0.6},
            **{self.start_season: 0.2, self.import_balances: 0.3, self.erase: 0.4},
            **{self.only_look: 1.5, self.bet_ahead: 5, self.pick_early: 8, self.switch_kind: 1.5},
            **{self.host: 1.2, self.challenge: 1, self.contend: 14, self.call_off: 0.3},
            **{self.join_and_quit: 1, self.duel_the_house: 0.6, self.meddle_in_a_duel: 2},
            self.bar: 0.6,
        }
        self._weights |= {getattr(self, deed): OFTEN for deed in often}

    async def set_up(self):
        """Both books, and both kinds of shoe and of table, are in use from the start."""
        for place, guild in enumerate(self.guilds):
            await self.owner.slash(guild.channels[0], "casino shoe", lasting=place % 2 == 0)
            await self.owner.slash(guild.channels[0], "casino channel-book", book="crockfords")
            await self.owner.slash(self.random.choice(guild.channels), "table", kind="crowd")
            await self.owner.slash(guild.channels[0], "casino gifts", account_age=0)
            await self.owner.slash(guild.channels[0], "casino staff", log_channel=guild.channels[0])
        await self._try(self._start_a_tournament(self.guilds[0]))

    async def _start_a_tournament(self, guild):
        """So that even a short run has one that is played to its prizes."""
        terms = {"rounds": 1, "buy_in": "7", "prize": "100", "role": self.prize_roles[guild]}
        lobby = (await self.owner.slash(guild.channels[0], "tournament start", **terms)).message
        first, second, *_ = self.regulars[guild]
        for user, action in ((first, ":join"), (second, ":join"), (self.owner, ":start")):
            await self._press(user, lobby, self._control(lobby, action))
        await asyncio.sleep(2)
        await self._press(first, lobby, self._control(lobby, ":chip:"))

    def act(self):
        """Someone starts on something. Nobody waits for them."""
        [deed] = self.random.choices([*self._weights], [*self._weights.values()])
        guild = self.random.choice(self.guilds)
        user, channel = self.random.choice(self.regulars[guild]), self.random.choice(guild.channels)
        self._doings = {doing for doing in self._doings if not doing.done() or doing.result()}
        self._doings.add(asyncio.create_task(self._try(deed(user, channel))))

    async def finish(self):
        await asyncio.gather(*self._doings)

    async def stop(self):
        for doing in self._doings:
            doing.cancel()
        await asyncio.gather(*self._doings, return_exceptions=True)

    async def _try(self, deed):
        with suppress(Unanswered, TimeoutError, LookupError):  # no answer, or no such button
            await deed

    async def play_solo(self, user, channel):
        bets = {name: self._amount() for name in ("bet", "bet2")[: self.random.choice([1, 1, 2])]}
        where = user.dm if self.random.random() < 0.1 else channel
        bets = {} if self.random.random() < 0.1 else bets | self._side_bets()
        if self.random.random() < 0.3:
            self.witness.private.add(user.slash(where, "blackjack", **bets, private=True).id)
        else:
            user.slash(where, "blackjack", **bets)

    async def bet(self, user, channel):
        box = {"box": self.random.randint(1, 6)} if self.random.random() < 0.3 else {}
        user.slash(channel, "bet", amount=self._amount(), **box, **self._side_bets())

    async def bet_ahead(self, *_):
        """Someone holds a bet for the next round, or takes it back."""
        key, _ = self._shared_round()
        user = self.random.choice(self.regulars[self.world.guilds[key.guild]])
        message = self.message_of(key)
        if self.random.random() < 0.5:
            await self.bet(user, message.channel)
        else:
            await self._press(user, message, self._control(message, ":again", ":more", ":own"))

    async def pick_early(self, *_):
        """The last in a round presses a move or Hint, and may then think better of it."""
        key, table = self._shared_round()
        *_, box = table.round.boxes.values()
        user, message = self.world.users[self.witness.user_of(box.player)], self.message_of(key)
        control = self._control(message, ":move:", ":hint")
        press = await self._click(user, message, control["custom_id"])
        await asyncio.sleep(self.random.uniform(0, 4))
        panel = [press.message, *press.followups][-1]
        await self._press(user, panel, self._control(panel, ":pick:"))

    async def switch_kind(self, user, channel):
        user.slash(channel, "table", kind=self.random.choice(["crowd", "seats"]))

    async def host(self, user, channel):
        """A member or the owner opens a lobby, and some join at once."""
        terms = {"rounds": self.random.randint(1, 3), "buy_in": self.random.choice(BUY_INS)}
        prizes = {"prize": "100", "role": self.prize_roles[channel.guild]}
        host, prize = self.random.choice([(user, {}), (self.owner, prizes)])
        opened = await host.slash(channel, "tournament start", starts_in="1m", **terms, **prize)
        for player in self.random.sample(self.regulars[channel.guild], self.random.randint(1, 6)):
            self._click(player, opened.message, self._control(opened.message, ":join")["custom_id"])
            await asyncio.sleep(self.random.uniform(0, 2))
        await self._press(host, opened.message, self._control(opened.message, ":start"))
        await self._keep_playing(opened.message, self.random.choice(self.regulars[channel.guild]))

    async def _keep_playing(self, message, user):
        """A contest in which nobody plays is called off."""
        for _ in range(30):
            await asyncio.sleep(3)
            await self._press(user, message, self._control(message, ":deal", ":move:", ":own"))

    async def join_and_quit(self, *_):
        """A newcomer pays a buy-in, and then takes a break or is erased from their DMs."""
        tables = self.witness.tables
        key = self.random.choice(sorted(k for k, t in tables.items() if t.stage is Stage.LOBBY))
        user, lobby = self.world.user("Newcomer"), self.message_of(key)
        await self._press(user, lobby, self._control(lobby, ":join"))
        await asyncio.sleep(self.random.uniform(0, 8))
        if self.random.random() < 0.5:
            await self.erase(user, user.dm)
        else:
            asked = await user.slash(user.dm, "break", length="1 day")
            user.press(asked.message, asked.message.buttons[0])

    async def challenge(self, user, channel):
        rival, stake = self.random.choice(self.regulars[channel.guild]), self.random.choice(BUY_INS)
        offer = (await user.slash(channel, "duel", user=rival, stake=stake)).message
        await asyncio.sleep(self.random.uniform(0, 4))
        answer = self.random.choice([":accept", ":accept", ":accept", ":refuse"])
        await self._press(rival, offer, self._control(offer, answer))
        await self._play_duel(offer)

    async def duel_the_house(self, user, channel):
        where = user.dm if self.random.random() < 0.2 else channel
        await self._play_duel((await user.slash(where, "duel")).message)

    async def _play_duel(self, message):
        """Whoever's turn it is bets or moves, until it ends or they walk away."""
        id, _ = stamp_on(message.data) or (None, None)
        key = Key(guild_of(message.channel), id)
        for _ in range(self.random.choice([4, 40, 40])):
            await asyncio.sleep(self.random.uniform(1, 4))
            if not (table := self.witness.tables[key]).is_open:
                return
            with suppress(LookupError, Unanswered, TimeoutError):  # as when it is the house's turn
                user = self.world.users[self.witness.user_of(whose_turn(table))]
                message = self._message(message.channel, id)
                await self._press(user, message, self._control(message, ":wager:", ":move:"))

    async def meddle_in_a_duel(self, user, _):
        """Anyone presses anything on a duel, in turn or out of it, and confirms if asked."""
        tables = self.witness.tables
        key = self.random.choice(sorted(k for k, t in tables.items() if is_duel(t))[-4:])
        players = [self.witness.user_of(player) for player in tables[key].state.people]
        user, message = (
            self.world.users[self.random.choice([user.id, *players])],
            self.message_of(key),
        )
        eager = self.random.choice([":resign", ":", ":"])
        press = await self._click(user, message, self._control(message, eager)["custom_id"])
        if eager == ":resign":
            question = [press.message, *press.followups][-1]
            await asyncio.sleep(1)
            await self._press(user, question, self._control(question, ":give-up"))

    async def contend(self, *_):
        """An entrant bets, or presses anything on their contest."""
        tables = self.witness.tables
        key = self.random.choice(
            sorted(k for k, t in tables.items() if is_contest(t) and t.is_open)
        )
        user = self.world.users[self.witness.user_of(self.random.choice(entrants(tables[key])))]
        message = self.message_of(key)
        if self.random.random() < 0.3:
            amount = self.random.choice([str(self.random.randint(40, 400)), "half", "all"])
            user.slash(message.channel, "bet", amount=amount)
        else:
            eager = self.random.choice([(":chip:", ":deal", ":move:"), (":deal",), (":",)])
            await self._press(user, message, self._control(message, *eager))

    async def call_off(self, user, channel):
        self.random.choice([user, self.owner]).slash(channel, "tournament cancel")

    async def move(self, *_):
        """A player who is being waited for presses a button."""
        user, message = self._someone_waited_for()
        message = user.sees(message)
        await self._press(user, message, self._control(message, ":move:", ":hint", ":ask-insur"))

    async def press_twice(self, *_):
        user, message = self._someone_waited_for()
        for pause in (0, self.random.choice([0, 0.1, 0.3, 0.4, 0.4, 1])):
            await asyncio.sleep(pause)
            control = self._control(message, ":move:hit", ":move:decline")
            self._click(user, message, control["custom_id"])

    async def press(self, user, channel):
        message = self._message(channel, self.random.choice([channel.id, channel.id, user.id]))
        dealing, leaving = (":deal", ":again", ":play"), (":undo", ":more", ":leave", ":play")
        eager = self.random.choice([dealing, dealing, leaving, (":",), (":",)])
        await self._press(user, message, self._control(message, *eager))

    async def press_old(self, user, channel):
        recent = [m for m in channel.messages[-40:] if m.controls]
        seen = self.random.choice(self.random.choice(recent).history[-6:])
        await self._press(user, seen, self._control(seen, "table:"))

    async def look(self, user, channel):
        commands = ["daily", "daily", "table", "verify", "verify", "fair", "balance", "history"]
        user.slash(channel, self.random.choice(commands))

    async def only_look(self, user, channel):
        commands = ["table", "verify", "fair", "balance", "history", "stats", "leaderboard"]
        self.looker.slash(channel, self.random.choice(commands))
        message = self._message(channel, channel.id)
        control = self._control(message, ":move:", ":hint", ":more", ":deal", ":leave")
        await self._press(self.looker, message, control, then=(":ping", ":leave"))

    async def give(self, user, channel):
        user.slash(channel, "give", user=self.random.choice(self.users), amount=self._amount())

    async def chat(self, user, channel):
        if not channel.locked:
            for _ in range(5):
                user.say(channel, "good luck")

    async def change_settings(self, _, channel):
        command, options = self.random.choice([*SETTINGS.items()])
        name, values = self.random.choice([*options.items()])
        self.owner.slash(channel, f"casino {command}", **{name: self.random.choice(values)})

    async def change_wallet(self, user, channel):
        command = self.random.choice(["grant", "grant", "take", "set"])
        amount = self.random.choice(["0.5", "300", "1k"])
        self.owner.slash(channel, f"casino {command}", user=user, amount=amount)

    async def bar(self, user, channel):
        """A member is barred, wherever their chips are. It runs out, or is lifted first."""
        self.owner.slash(channel, "staff bar", user=user, length="1m")
        await asyncio.sleep(self.random.choice([1, 10, 90]))
        self.owner.slash(channel, "staff unbar", user=user)

    async def close(self, user, channel):
        self.owner.slash(channel, "casino close", **self.random.choice([{}, {"user": user}]))

    async def start_season(self, _, channel):
        asked = (await self.owner.slash(channel, "casino season")).message
        self.owner.press(asked, asked.buttons[0])

    async def import_balances(self, _, channel):
        rows = [f"{user.id},750" for user in self.random.sample(self.regulars[channel.guild], 3)]
        file = Upload("balances.csv", "\n".join(["user_id,balance", *rows]).encode())
        asked = (await self.owner.slash(channel, "casino import", file=file)).message
        self.owner.press(asked, asked.buttons[0])

    async def erase(self, user, channel):
        asked = (await user.slash(channel, "privacy")).message
        await user.press(asked, "Erase…")
        user.press(asked, "Erase everything")

    def _amount(self):
        return self.random.choice(AMOUNTS)

    def _side_bets(self):
        names = self.random.sample(["pairs", "poker"], self.random.choice([0, 0, 1, 2]))
        return {name: self.random.choice(["1", "1", "5", "0"]) for name in names}

    def _shared_round(self):
        tables = self.witness.tables
        key = self.random.choice(sorted(k for k, t in tables.items() if t.in_play and not t.solo))
        return key, tables[key]

    def _someone_waited_for(self):
        in_play = [(key, table) for key, table in self.witness.tables.items() if table.in_play]
        key, table = self.random.choice(sorted(in_play, key=lambda pair: pair[0]))
        player = self.random.choice([*table.in_play.waiting])
        user = self.world.users[self.witness.user_of(player)]
        return user, self.message_of(key)

    def message_of(self, key: Key):
        """The newest message with a table's buttons."""
        channels = self.world.guilds[key.guild].channels if key.guild else [self._dm(key)]
        found = []
        for channel in channels:
            with suppress(LookupError):
                found.append(self._message(channel, key.id))
        return sorted(found, key=lambda message: message.id)[-1]

    def _dm(self, key):
        return self.world.users[key.id].dm

    def _message(self, channel, table):
        for message in reversed(channel.by_id.values()):
            if (shown := stamp_on(message.data)) and shown[0] == table:
                return message
        raise LookupError(table)

    def _control(self, message, *wanted):
        enabled = [control for control in message.controls if not control.get("disabled")]
        return self.random.choice([c for c in enabled if any(w in c["custom_id"] for w in wanted)])

    def _click(self, user, message, custom_id):
        self.witness.asking.pressed(user, message.live, custom_id)
        press = user.press(message, custom_id=custom_id)
        if not press.is_lost and self.random.random() < 0.03:
            asyncio.get_running_loop().call_later(self.random.uniform(0, 2), press.duplicate)
        return press

    async def _press(self, user, message, control, then=(":",)):
        """`then` is what they may press next, if this opens the panel of further buttons."""
        if control["type"] != BUTTON:
            user.select(message, self.random.choice(control["options"])["value"])
        elif (press := await self._click(user, message, control["custom_id"])).modal:
            await asyncio.sleep(self.random.uniform(0, 4))
            self.witness.asking.pressed(user, press.source, press.modal["custom_id"])
            user.submit(press, self.random.choice(["0.5", "1", "10", "half"]))
        elif control["custom_id"].endswith(":more"):
            await asyncio.sleep(self.random.uniform(0, 2))
            panel = [press.message, *press.followups][-1]
            await self._press(user, panel, self._control(panel, *then))
