"""A bought role is its buyer's until it ends, and is then owed back until it has been taken."""

import math
from asyncio import sleep
from dataclasses import replace
from functools import partial

import pytest

from bot.casino.log import HOST, Actor
from bot.client import SWEEP_SECONDS
from bot.db.driver import Statement
from bot.engine import CHIP
from tests.support.venue import Venue

pytestmark = pytest.mark.fake_clock


ROLES = "/roles/"


class Shop(Venue):
    def __init__(self, rig, stack):
        super().__init__(rig, stack)
        self.role = self.guild.role("Velvet")
        self.pinners = self.guild.role("Pinners", pin_messages=True)
        self.guild.join(self.world.bot, manage_roles=True)

    def list_role(self):
        ware = {"guild": self.guild.id, "role": self.role.id, "price": 100 * CHIP}
        sql = "INSERT INTO wares VALUES (1, :guild, :role, '', 0, :price, 0)"
        self.rig.store.commit([[Statement(sql, ware)]])

    async def offer(self):
        shelf = (await self.ann.slash(self.channel, "shop")).message
        await self.ann.select(shelf, "1")
        await sleep(1)
        return shelf

    async def buy(self):
        offer = await self.offer()
        await self.ann.press(offer, custom_id=offer.controls[0]["custom_id"])
        await sleep(1)

    async def erase(self):
        choices = (await self.ann.slash(self.channel, "privacy")).message
        for label in ("Erase…", "Erase everything"):
            await self.ann.press(choices, label)
            await sleep(1)

    @property
    def has_role(self):
        return str(self.role.id) in self.guild.members[self.ann.id]["roles"]

    @property
    def owed(self):
        return self.rig.store.rows("SELECT kind, user_id FROM outbox")


@pytest.fixture
async def shop(rig, stack):
    shop = Shop(rig, stack)
    shop.list_role()
    rig.upload_cards()
    await rig.start()
    return shop


async def test_a_role_lost_by_leaving_is_given_back_free(shop):
    await shop.buy()
    shop.guild.leave(shop.ann)
    shop.guild.join(shop.ann)
    assert not shop.has_role
    await shop.offer()
    assert shop.has_role
    assert shop.chips(shop.ann) == (900, 0)


@pytest.mark.parametrize("status", [503, 404, 403])
async def test_erasure_owes_its_role_through_failures_and_a_kill(shop, status):
    await shop.buy()
    shop.faults.fail("DELETE", ROLES, status, times=math.inf)
    await shop.erase()
    await sleep(30)
    assert shop.has_role
    assert shop.owed == [("take-role", shop.ann.id)]
    await shop.rig.crash()
    shop.faults.clear()
    await shop.rig.start()
    await sleep(65)
    assert not shop.has_role
    assert shop.owed == []


async def test_a_role_that_arrives_after_an_erasure_is_taken_back(shop):
    shop.faults.delay("PUT", ROLES, 8)
    await shop.buy()
    await shop.erase()
    await sleep(20)
    assert [request.method for request in shop.requests(ROLES)] == ["PUT", "DELETE"]
    assert not shop.has_role


async def test_a_role_that_arrives_after_its_refund_is_taken_back(shop):
    shop.faults.delay("PUT", ROLES, 30)
    await shop.buy()
    await sleep(40)
    assert shop.chips(shop.ann) == (1000, 0)
    assert not shop.has_role
    assert shop.owed == []


async def test_nothing_is_kept_of_an_erased_person_who_has_left(shop):
    await shop.buy()
    shop.faults.fail("DELETE", ROLES, 503)
    await shop.erase()
    shop.guild.leave(shop.ann)
    await sleep(10)
    assert shop.owed == []


async def test_the_log_explains_a_demand_for_two_factor_authentication(shop):
    shop.faults.fail("PUT", ROLES, 403, 60003, times=math.inf)
    await shop.buy()
    owner = shop.guild.join(shop.world.user("Olive"), manage_guild=True)
    assert "two-factor" in (await owner.slash(shop.channel, "casino log")).message.text
    await sleep(65)
    assert (shop.chips(shop.ann), shop.owed) == ((1000, 0), [])


async def test_no_prize_may_pin_or_have_powers_that_the_bot_cannot_see(shop):
    async def answer(role, **powers):
        host = shop.guild.join(shop.world.user("Host"), manage_guild=True, **powers)
        await sleep(1)
        return (await host.slash(shop.channel, "tournament start", role=role)).message.text

    assert "moderating powers" in await answer(shop.pinners)
    shop.guild.channel("mods").deny("view_channel")
    assert "hidden channels" in await answer(shop.role)
    assert "hidden channels" not in await answer(shop.role, manage_roles=True)


async def test_a_leader_who_has_left_passes_the_role_on_with_no_use_of_the_gateway(shop):
    owner = shop.guild.join(shop.world.user("Olive"), manage_guild=True, manage_roles=True)
    for person, amount in ((shop.ann, "5"), (shop.ben, "9")):
        shop.guild.join(person)
        await owner.slash(shop.channel, "casino grant", user=person, amount=amount)
    shop.guild.leave(shop.ben)
    crowned = partial(replace, leader_roles={"richest": shop.role.id})
    await shop.rig.bot.casinos.change(Actor(shop.guild.id, HOST, 1, 0), crowned, "picked a role")
    await sleep(SWEEP_SECONDS + 1)
    assert shop.has_role
