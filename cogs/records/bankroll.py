"""A picture of a bankroll over time. It has its own background, so it suits either theme."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count

from bot.engine import CHIP, Refusal, figure
from bot.pictures.canvas import Canvas, size_to_fit, text_width

WIDTH, HEIGHT, MARGIN = 900, 540, 28
TOP, BOTTOM, RIGHT = 104, HEIGHT - 84, WIDTH - 40
LABEL = 32  # about 11 px on a phone
GROUND, GRID, MUTED, BRIGHT = "#1e1f22", "#43464d", "#b5bac1", "#f2f3f5"
UP, DOWN = ("#4fd68a", "#21382d"), ("#ff7b80", "#3d282c")
"""The line, and the shade under it."""

DAY = 24 * 60 * 60
UNITS = (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 10**3))


def bankroll(points: Sequence[tuple[int, int]], title: str, separators: str) -> bytes:
    """Draw a line through pairs of Unix time and balance, oldest first.

    `separators` are the marks for groups and decimals, such as `,.`.
    """
    if not points:
        raise Refusal("Play a round first.")
    times, balances = zip(*points, strict=True)
    marks = gridlines(min(balances), max(balances))
    local = str.maketrans(",.", separators)
    labels = [label.translate(local) for label in amount_labels(marks)]
    latest = figure(balances[-1]).translate(local)
    left = MARGIN + max(text_width(label, LABEL) for label in labels) + 16

    def height(balance: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (balance - marks[0]) / (marks[-1] - marks[0])

    # Points are evenly spaced: play comes in bursts, which a true time axis would draw as spikes.
    plotted = balances if len(balances) > 1 else balances * 2
    step = (RIGHT - left) / (len(plotted) - 1)
    line = [(left + step * place, height(balance)) for place, balance in enumerate(plotted)]
    colour, shade = UP if balances[-1] >= balances[0] else DOWN

    canvas = Canvas(WIDTH, HEIGHT, GROUND)
    beside = RIGHT - text_width(latest, 42) - 2 * MARGIN
    canvas.text((MARGIN, 58), title, size_to_fit(title, 36, beside), MUTED, "ls")
    canvas.text((RIGHT, 58), latest, 42, BRIGHT, "rs")
    canvas.polygon([(left, BOTTOM), *line, (RIGHT, BOTTOM)], shade)
    for mark, label in zip(marks, labels, strict=True):
        canvas.line([(left, height(mark)), (RIGHT, height(mark))], GRID, 2)
        canvas.text((left - 16, height(mark)), label, LABEL, MUTED, "rm")
    canvas.line(line, colour, 6)
    canvas.disc(line[-1], 11, colour)

    first, last = date_labels(min(times), max(times))
    room = RIGHT - text_width(last, LABEL) - 40 - text_width(first, LABEL)
    canvas.text((min(left, room), HEIGHT - MARGIN), first, LABEL, MUTED, "ls")
    canvas.text((RIGHT, HEIGHT - MARGIN), last, LABEL, MUTED, "rs")
    return canvas.png()


def gridlines(low: int, high: int) -> range:
    """Choose two to five round amounts that take in a range of balances.

    >>> [figure(mark) for mark in gridlines(870 * CHIP, 1425 * CHIP)]
    ['800', '1,000', '1,200', '1,400', '1,600']
    """
    if low == high:
        room = max(abs(low) // 10, CHIP)
        low, high = (low - room if low < 0 else max(low - room, 0)), high + room
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    grids = (range(low // step * step, high + step, step) for step in steps)
    return next(grid for grid in grids if len(grid) <= 5)


def amount_labels(marks: range) -> list[str]:
    """Write amounts in the largest unit that keeps them exact.

    >>> amount_labels(range(0, 3_000_001 * CHIP, 1_500_000 * CHIP))
    ['0', '1.5M', '3M']
    """
    for suffix, unit in UNITS:
        if marks[-1] >= max(unit, 10_000) * CHIP and marks.step % unit == 0:
            return [figure(mark // unit) + suffix if mark else "0" for mark in marks]
    return [figure(mark) for mark in marks]


def date_labels(first: int, last: int) -> tuple[str, str]:
    """Label the two ends of the time axis, with the time of day if they are close.

    >>> date_labels(0, 3600), date_labels(0, 9 * DAY)
    (('1970-01-01 00:00', '1970-01-01 01:00 UTC'), ('1970-01-01', '1970-01-10 UTC'))
    """
    form = "%Y-%m-%d %H:%M" if last - first < 3 * DAY else "%Y-%m-%d"
    start, end = (datetime.fromtimestamp(time, UTC) for time in (first, last))
    opening = f"{start:{form}}" if first < last else ""
    return opening, f"{end:{form}} UTC"
