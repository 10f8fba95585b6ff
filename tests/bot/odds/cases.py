import csv

from bot.casino.books import rules_of
from bot.engine import CHIP, Decision
from tests.support import CASES_FOLDER


def read_cases(name):
    with (CASES_FOLDER / name).open(newline="") as file:
        return list(csv.DictReader(file))


def name_of(case):
    return " ".join(filter(None, (case.get(key) for key in ("rules", "options", "hand", "up"))))


def rules_in(case):
    return rules_of(case["rules"], dict(option.split("=") for option in case["options"].split()))


def decision(cards, up, book="classic", hands=1, is_offer=False, funds=None, **options):
    rules = rules_of(book, options)
    return Decision(rules, tuple(cards), up, 10 * CHIP, hands, is_offer, funds)
