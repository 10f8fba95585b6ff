import pytest

from bot.engine import Refusal
from cogs.tournament.hosting import read_wait


@pytest.mark.parametrize(
    ("minutes", "ways"),
    [
        (10, ["10", "10m", "in 10 mins", "10 minutos", "10 Minuten", "10 min.", "\uff11\uff10"]),
        (90, ["1h30", "1 h 30", "1.5h", "1 hour and 30 minutes", "1 Std. 30 Min.", "1h, 30m"]),
        (120, ["2 hrs", "2 Stunden", "dans 2 heures", "2 horas"]),
        (1440, ["1d", "1 día", "1 Tag", "1 jour"]),
        (10_080, ["1 week", "1w", "1 Woche", "1 semaine", "1 semana", "7 days"]),
    ],
)
def test_a_wait_reads_the_same_in_each_language(minutes, ways):
    assert {way: read_wait(way) / 60 for way in ways} == dict.fromkeys(ways, minutes)


@pytest.mark.parametrize(
    "typed", ["1 30", "1d 5", "30m 1h", "5m 5m", "1,500", "-5", "1 moon", "7pm", "30s", "h", ""]
)
def test_a_wait_that_is_unclear_is_refused(typed):
    with pytest.raises(Refusal, match="how long to wait"):
        read_wait(typed)
