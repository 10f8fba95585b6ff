"""Figures as Markdown."""

import math
import statistics

COUNTS = ("sent", "served", "busy", "refused", "missed")


def summary(repeats):
    """The median of each figure, but the sum of each count, so that no failure is hidden."""
    medians = {}
    for name in repeats[0]:
        known = [repeat[name] for repeat in repeats if not math.isnan(repeat[name])]
        medians[name] = (sum if name in COUNTS else statistics.median)(known) if known else math.nan
    return medians


def ratio(figure, baseline):
    return f"{figure / baseline:.2f}" if baseline and not math.isnan(figure / baseline) else "–"


def table(title, rows, note=""):
    """Rows are dicts by heading."""
    headings = list(rows[0])
    lines = [headings, ["---"] * len(headings), *[map(cell, row.values()) for row in rows]]
    print(f"\n### {title}\n")
    print("\n".join(f"| {' | '.join(line)} |" for line in lines), flush=True)
    if note:
        print(f"\n{note}", flush=True)


def cell(value):
    if isinstance(value, str):
        return value
    if math.isnan(value):
        return "–"
    return f"{value:.1f}" if isinstance(value, float) and 0 < value < 100 else f"{value:,.0f}"
