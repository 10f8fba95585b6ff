from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino import Casino, days
from bot.engine import Refusal
from bot.text import zones

HOUR = 3600
ZONES = ("UTC", "Kiritimati", "Pago Pago", "Kathmandu", "New York", "Havana", "Lord Howe")


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


@pytest.mark.parametrize(
    ("zone", "noon", "hours"),
    [
        ("America/New_York", "2026-03-08T12:00-04:00", 23),
        ("America/New_York", "2026-11-01T12:00-05:00", 25),
        ("America/Havana", "2026-03-08T12:00-04:00", 23),  # it has no midnight
        ("America/Havana", "2026-11-01T12:00-05:00", 25),  # it has two
    ],
)
def test_a_day_follows_daylight_saving(zone, noon, hours):
    began, ends = days.midnight(at(noon), zone), days.next_day(at(noon), zone)
    assert ends - began == hours * HOUR
    numbers = [days.today(moment, zone) for moment in (began - 1, began, ends - 1, ends)]
    assert [number - numbers[0] for number in numbers] == [0, 1, 1, 2]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 22 * HOUR), st.sampled_from(ZONES)), max_size=20))
def test_no_run_of_changes_shortens_or_skips_a_day(changes):
    casino, now = Casino(), at("2026-03-06T12:00Z")
    for wait, zone in changes:
        before, now = casino.day(now), now + wait
        day = casino.day(now)
        assert day.number == before.number + (now >= before.ends)
        casino = casino.in_zone(zone, now)
        assert casino.day(now)[:2] == day[:2]
        assert casino.day(now).ends - day.began >= 23 * HOUR


def test_changing_straight_back_restores_the_day():
    now = at("2026-03-06T12:00Z")
    assert Casino().in_zone("Tokyo", now).in_zone("UTC", now).day(now) == Casino().day(now)


@pytest.mark.parametrize("typed", ["Narnia", " ", "../UTC", "UTC+15", "Europe", "localtime"])
def test_an_unknown_zone_is_refused(typed):
    with pytest.raises(Refusal, match="Unknown time zone"):
        zones.read_zone(typed)


def test_suggestions_put_cities_first_and_read_offsets_as_people_do():
    assert zones.suggest("berl") == ["Europe/Berlin"]
    assert zones.label(zones.suggest("GMT+2")[0]) == "UTC+2"
