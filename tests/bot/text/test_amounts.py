import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.chat.wording import speaking
from bot.engine import CHIP, Message, Refusal
from bot.text import languages, words
from bot.text.amounts import Bounds, read_amount
from tests.support import CASES_FOLDER

CASES = list(csv.DictReader((CASES_FOLDER / "amounts.csv").open(encoding="utf-8")))
WORDING = {
    "above the table's limit of 2000": "above the table's limit of 2,000",
    "more than the 1000 in the wallet": "more than the 1,000 in the wallet",
    "too few chips for the minimum; say how to get more": "minimum.*/daily",
    "could mean one or a thousand": "could mean 1 or 1000",
    "not positive": "positive",
    "too large; answered at once": "too large",
    "not an amount; show examples": "not an amount.*`half`",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
def test_worked_amount(case):
    rules = rules_of("classic", {"max_bet": case["table_max"]})
    bounds = Bounds.of_bet(rules, round(float(case["wallet"]) * CHIP))
    if cause := case["or_refused_because"]:
        with pytest.raises(Refusal, match="(?i)" + WORDING.get(cause, cause)):
            read_amount(case["typed"], bounds)
    else:
        assert read_amount(case["typed"], bounds) == int(case["chips"]) * CHIP


@pytest.mark.parametrize(
    "typed", ["1.234.567,5", "1,234,567.50", "1'234'567.5", "1\u202f234\u202f567,5 €", "1234567.5"]
)
def test_thousands_marks_and_decimal_commas(typed):
    assert read_amount(typed, Bounds(step=1)) == 123_456_750


def test_a_suggestions_label_reads_as_its_amount():
    assert read_amount("half = 1,500", Bounds()) == 1500 * CHIP


@settings(max_examples=200, derandomize=True, database=None)
@given(st.text("0123456789.,' e+-km%£\uff11", max_size=45) | st.text(max_size=10))
def test_anything_typed_is_within_bounds_or_refused(typed):
    try:
        amount = read_amount(typed, Bounds(wallet=500_150, most=200_000))
    except Refusal:
        return
    assert amount in range(CHIP, 200_001, CHIP)


def test_a_chip_name_does_not_swallow_a_scale():
    assert read_amount("1k", Bounds(), unit="K") == 1000 * CHIP


def test_bounds_refuse_in_their_own_words():
    limit = Message("{amount:chips} is above the fund of {most:chips}.")
    bounds = Bounds(most=5 * CHIP, limit=limit, off_step="No {bits}.")
    with pytest.raises(Refusal, match=r"^6 is above the fund of 5\.$"):
        read_amount("6", bounds)
    with pytest.raises(Refusal, match=r"^No \{bits\}\. Try 1\.$"):
        read_amount("1.5", bounds)


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        *((word, 400_000) for word in ("todo", "TUDO", "alles", "tout", "tapis", "máx")),
        *((word, 200_000) for word in ("mitad", "metade", "Hälfte", "moitié", "moitie")),
        *((digits, 100) for digits in ("\u0661\u0660\u0660", "\u0967\u0966\u0966", "\u200f100")),
        *(("1,00,000", 100_000), ("1к", 1000), ("%25", 100_000), ("2 mil fichas", 2000)),
    ],
)
def test_other_languages_and_scripts(typed, chips):
    assert read_amount(typed, Bounds(wallet=400_000 * CHIP)) == chips * CHIP


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2,125k", "2125 or 2125000"), ("10³", "not an"), ("5²", "not an"), ("1½", "not an")],
)
def test_what_could_be_misread_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_amount(typed, Bounds())


@pytest.mark.parametrize("language", languages.own_names())
@settings(max_examples=50, derandomize=True, database=None)
@given(amount=st.integers(1, 10**6) | st.integers(1, 10**14))
def test_what_is_printed_can_be_typed_back(language, amount):
    with speaking(language):
        printed = words.chips(Casino(), amount).replace("*", ""), words.signed(amount)
    assert [read_amount(text, Bounds(least=1, step=1)) for text in printed] == [amount, amount]
