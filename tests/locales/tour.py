"""A visit to every command and screen. No name or value in it has a Latin letter."""

from asyncio import sleep
from dataclasses import replace

from bot.casino.core_settings import NO_LANGUAGE
from bot.text.languages import own_names
from cogs.challenge.rules import GRACE_SECONDS
from cogs.training.school.path import Stage
from tests.cogs.counting.support import known
from tests.locales.crawler import Crawler
from tests.loopback import Upload

CURRENCY = "δραχμές"
LANGUAGES = {*own_names(), NO_LANGUAGE}
SOLO_SHOES = (
    "8h Ad 8c 9s 3c 8d 9c Td Td",  # a pair against an ace
    "Ah Td Kc 9s",  # a blackjack
    "Th Td 6c 9s Kc",  # a stiff hand
    "Th 6d Tc Ts Kc",  # the dealer busts
)
READING = (
    *("balance", "daily", "daily", "stats", "history", "leaderboard", "reminders", "fair"),
    *("verify", "help", "rules", "strategy", "shop", "tournament standings"),
)


async def set_casino(rig, guild, **settings):
    venue = await rig.bot.casinos.get(guild.id)
    if (changed := replace(venue, **settings)) != venue:
        await rig.bot.casinos._write(guild.id, changed)


class Tour(Crawler):
    def __init__(self, venue, language):
        world, guild = venue.world, venue.guild
        super().__init__(guild.channel("αίθουσα"), guild.role("νικητής"))
        self.rig, self.stack, self.guild, self.language = venue.rig, venue.stack, guild, language
        self.players = self.ann, self.ben = world.user("Άννα"), world.user("Βασίλης")
        self.owner = guild.join(world.user("Όλγα"), administrator=True)
        for user in (*self.players, self.owner):
            user.locale = {"es": "es-ES"}.get(language, language)

    async def take(self):
        await self.settle()
        await self.read(self.ann)
        await self.solo()
        await self.tables()
        await self.contests()
        await self.duels()
        await self.learning()
        await self.wallets()
        self.tried.clear()  # the same screens have more on them now
        await self.read(self.ann)
        await self.announcements()
        await self.running_the_casino()
        await self.leaving()

    async def settle(self):
        """Pressing everything in the settings changes the currency too."""
        await super().settle()
        await set_casino(self.rig, self.guild, language=self.language, chip_name=CURRENCY)

    def ways(self, message):
        """The casino keeps its language, and the shop its stock."""
        return [
            (control, choice)
            for control, choice in super().ways(message)
            if choice not in LANGUAGES and not control["custom_id"].startswith("stock:remove")
        ]

    async def read(self, user):
        for command in READING:
            await self.explore(user, command)

    async def solo(self):
        for cards in SOLO_SHOES:
            self.stack(cards)
            hand = (await self.slash(self.ann, "blackjack", bet="10")).message
            await self.play([self.ben], hand, 1)
            await self.play([self.ann], hand, 8)
            await sleep(130)
        await self.slash(self.owner, "casino rules", side_bets=True, boxes_per_player=3)
        self.stack("8h 9d 8d 8c 9c 9s")
        await self.slash(self.ann, "blackjack", bet="10", bet2="10", pairs="5", poker="5")
        await self.slash(self.ann, "blackjack", bet="10")
        await sleep(130)
        for bet in ("?", "0", "0.001", "99999999"):
            await self.slash(self.ann, "blackjack", bet=bet)
        await self.ann.autocomplete(self.channel, "blackjack", bet="")
        await self.ann.autocomplete(self.channel, "verify", round="")

    async def tables(self):
        for kind in ("seats", "crowd"):
            channel = self.guild.channel("τραπέζι")
            self.stack("8h 8d Ad 8c 8s 9s" if kind == "seats" else "8h Ad 8c 9s")
            table = (await self.slash(self.ann, "table", channel, kind=kind)).message
            self.tried.clear()
            await self.play(self.players, table, 10)
            for _ in range(2):
                for user in self.players:
                    await self.slash(user, "bet", channel, amount="20")
                await sleep(22)
                await self.play(self.players, table, 12)
                await sleep(40)
            await sleep(600)

    async def contests(self):
        terms = {"rounds": 3, "prize": "50", "buy_in": "10", "starts_in": "1m"}
        lobby = (await self.slash(self.owner, "tournament start", **terms)).message
        for user in (*self.players, self.owner):
            await self.press(user, lobby, "join")
        await sleep(62)
        await self.explore(self.ann, "tournament standings")
        for _ in range(2):  # the podium leaves out those who miss half of the rounds
            await self.slash(self.ann, "bet", amount="20")
            await sleep(60)
        await self.play(self.players, lobby, 20)
        await sleep(600)
        await self.slash(self.owner, "tournament start", repeat="daily", role=self.role)
        await self.explore(self.owner, "tournament cancel")

    async def duels(self):
        self.stack("Th Tc Ts Kd 8c 9s")
        duel = (await self.slash(self.ann, "duel", user=self.ben, stake="10")).message
        await self.press(self.ben, duel, "accept")
        for action in ("wager:5", "move:stand"):
            for user in self.players:
                await self.press(user, duel, action)
        await sleep(300)  # one of them forfeits
        await self.slash(self.ann, "verify")
        await self.press(self.ann, duel, "^duel-review:")
        await self.press(self.ann, duel, "rematch")
        await sleep(900)
        duel = (await self.slash(self.ann, "duel")).message
        await self.press(self.ann, duel, ":open")
        await sleep(900)

    async def learning(self):
        venue = await self.rig.bot.casinos.get(self.guild.id)
        await known(self.rig.bot, venue.rules)
        chart = (await self.slash(self.ann, "strategy")).message
        await self.press(self.ann, chart, "counting")
        for stage in Stage:
            question = (await self.slash(self.ann, "train", drill="counting")).message
            await self.press(self.ann, question, "school-stages")
            await self._use(self.ann, question, question.controls[0], str(stage))
            await self.press(self.ann, question, "school-(answer|type)")
        question = (await self.slash(self.ann, "train")).message
        for _ in range(3):
            await self.press(self.ann, question, "^train:.*:(hit|stand)")
        question = (await self.slash(self.ann, "train")).message
        await self.press(self.ann, question, "progress")
        question = (await self.slash(self.ann, "train", drill="duel")).message
        for _ in range(4):
            await self.press(self.ann, question, "^train-duel:.*:(1|stand)$")
        yesterdays = await self.challenge()
        self.rig.world.skip(24 * 3600 + GRACE_SECONDS)
        await self.press(self.ann, yesterdays, "review")
        await self.challenge()  # its result offers yesterday's answers too

    async def challenge(self):
        message = (await self.slash(self.ann, "challenge")).message
        await self.play([self.ann], message, 14)
        return message

    async def wallets(self):
        for user, amount in ((self.ben, "10"), (self.ben, "900"), (self.ann, "10")):
            await self.explore(self.ann, "give", user=user, amount=amount)
        for command in ("casino grant", "casino take", "casino set"):
            await self.explore(self.owner, command, user=self.ann, amount="12345")
        await self.explore(self.ann, "stats", user=self.owner)
        await self.slash(self.ann, "fair", seed="σπόρος")

    async def announcements(self):
        owner = self.owner
        await self.slash(owner, "casino announcements", monthly_seasons=True, channel=self.channel)
        await self.slash(owner, "casino staff", role=self.role, log_channel=self.channel)
        await self.slash(self.ann, "blackjack", bet="10")
        await sleep(130)
        for days in (7, 31):
            self.rig.world.skip(days * 24 * 3600)
            await sleep(130)

    async def running_the_casino(self):
        sheet = f"user_id,balance\n{self.ben.id},1500\n?,?\n".encode()
        for command, options in (
            ("casino import", {"file": Upload("λίστα", sheet)}),
            ("casino import", {"file": Upload("λίστα", sheet.removesuffix(b"?,?\n"))}),
            ("casino timezone", {"zone": "?"}),
            ("casino chips", {"daily": "1500"}),
            ("casino gifts", {"cap": "1500", "account_age": 1}),
            ("casino channels", {"add": self.channel}),
            ("casino roles", {"add": self.role}),
            ("casino roles", {"clear": True}),
            ("casino channel-table", {"kind": "crowd", "minimum": "5"}),
            ("casino rules", {"book": "crockfords"}),
            ("casino rules", {"surrender": "early", "insurance": "none", "split": "rank"}),
            ("casino limits", {"minimum": "5", "maximum": "5000"}),
            ("casino channel-book", {"book": "classic"}),
            ("casino language", {"language": self.language}),
            ("casino timers", {"turn": 20}),
            ("casino shoe", {"lasting": True}),
            ("casino hints", {"on": False}),
            ("rules", {}),
            ("casino close", {}),
            ("casino check", {}),
            ("staff grant", {"user": self.ben, "amount": "10", "reason": "δώρο"}),
            ("staff close", {"user": self.ann}),
            ("staff take", {"user": self.ben, "amount": "5", "reason": "λάθος"}),
            ("staff bar", {"user": self.ann, "length": "3d", "reason": "λάθος"}),
            ("staff history", {"user": self.ann}),
            ("casino settings", {}),
            ("shop", {}),
            ("shop", {}),  # now with a title to wear
            ("casino season", {}),
            ("leaderboard", {"season": 1}),
            ("leaderboard", {"season": 9}),
            ("casino log", {}),
            ("staff log", {}),
            ("staff unbar", {"user": self.ann}),
        ):
            await self.explore(self.owner, command, **options)
        await sleep(600)

    async def leaving(self):
        await self.explore(self.ben, "privacy")
        await self.explore(self.ann, "break", length="1 day")
        await self.slash(self.ann, "blackjack", bet="10")
