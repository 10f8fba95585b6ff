import pytest

from bot.engine import Refusal
from bot.text.zones import read_zone, suggest


@pytest.mark.parametrize(
    ("zone", "ways"),
    [
        ("America/New_York", ["EST", "edt", "ET", "Eastern Time", "Nueva York"]),
        ("America/Los_Angeles", ["PST", "PDT"]),
        ("America/Chicago", ["CST"]),
        ("Europe/Berlin", ["CET", "CEST", "MEZ", "München", "Deutschland", "Germany"]),
        ("Europe/London", ["BST", "Londres"]),
        ("Europe/Vienna", ["Wien"]),
        ("Asia/Kolkata", ["Mumbai", "Delhi", "India", "IST", "UTC+5:30", "+0530"]),
        ("Asia/Shanghai", ["Beijing"]),
        ("Etc/GMT+5", ["UTC-5", "GMT \N{MINUS SIGN}05:00"]),
        ("GMT", ["gmt"]),
    ],
)
def test_a_zone_is_found_by_the_names_that_people_use(zone, ways):
    assert {way: read_zone(way) for way in ways} == dict.fromkeys(ways, zone)
    assert suggest(ways[0])[0] == zone


@pytest.mark.parametrize("typed", ["United States", "UTC+5:10", "-03x"])
def test_a_name_with_no_one_zone_is_refused(typed):
    with pytest.raises(Refusal, match="Unknown time zone"):
        read_zone(typed)
