"""The one reader of typed amounts."""

from decimal import Decimal
from typing import NamedTuple, Self

from bot.casino import numerals
from bot.engine import CHIP, WALLET_LIMIT, Message, Refusal, Rules

LONGEST = 40

_MIN, _HALF, _ALL = Message("min"), Message("half"), Message("all")
"""Words to type. A catalogue's own are understood too, beside those in `numerals`."""


class Limit(str):
    """A limit's name, with the whole sentence that refuses an `amount` above its `most`."""

    refusal: Message

    def __new__(cls, name: str, refusal: Message) -> Self:
        limit = super().__new__(cls, name)
        limit.refusal = refusal
        return limit

    def __reduce__(self) -> tuple[type[Self], tuple[str, Message]]:
        return type(self), (str(self), self.refusal)


_ANY_LIMIT = Limit("the limit", Message("{amount:chips} is above the limit of {most:chips}."))
_TABLE_LIMIT = Limit(
    "the table's limit", Message("{amount:chips} is above the table's limit of {most:chips}.")
)
_BOX_LIMIT = Limit(
    "this box's remaining room",
    Message("{amount:chips} is above this box's remaining room of {most:chips}."),
)


class Bounds(NamedTuple):
    """What an amount is for. Shares such as `half` are of the wallet, and stop at `most`."""

    wallet: int | None = None
    least: int = CHIP
    most: int = WALLET_LIMIT
    step: int = CHIP
    limit: str = _ANY_LIMIT
    """A `Limit`, or just a name in English, such as "the prize fund"."""
    off_step: str = Message("Use whole {currency}.")
    spoken_for: int = 0
    """The part of the wallet that earlier boxes of the same bet take."""

    @classmethod
    def of_bet(cls, rules: Rules, wallet: int, on_box: int = 0) -> "Bounds":
        """For chips put on a box, which may hold some already."""
        least = max(CHIP, rules.min_bet * CHIP - on_box)
        limit = _BOX_LIMIT if on_box else _TABLE_LIMIT
        most = rules.max_bet * CHIP - on_box
        return cls(wallet, least, most, CHIP, limit, Message("Bets are whole {currency}."))

    def check(self, amount: int) -> int:
        if self.most < self.least:
            raise Refusal("That is at its limit already.")
        if self.wallet is not None and self.wallet < self.least:
            raise Refusal(
                "You have {wallet:chips}, too few {currency} for the minimum of "
                "{least:chips}. `/daily` gives you more, or says when it can.",
                wallet=self.wallet,
                least=self.least,
            )
        needed = self.spoken_for + max(amount, self.least)
        if self.spoken_for and self.wallet is not None and needed > self.wallet:
            raise Refusal(
                "Those bets come to {needed:chips}, more than the {wallet:chips} in the wallet.",
                needed=needed,
                wallet=self.wallet,
            )
        if amount < self.least:
            raise Refusal(
                "{amount:chips} is below the minimum of {least:chips}.",
                amount=amount,
                least=self.least,
            )
        if amount > self.most:
            raise self._above_the_limit(amount)
        if self.wallet is not None and amount > self.wallet:
            raise Refusal(
                "{amount:chips} is more than the {wallet:chips} in the wallet.",
                amount=amount,
                wallet=self.wallet,
            )
        if amount % self.step:
            raise Refusal(
                "{why} Try {lower:chips}.", why=self.off_step, lower=amount - amount % self.step
            )
        return amount

    def _above_the_limit(self, amount: int) -> Refusal:
        if isinstance(self.limit, Limit):
            return Refusal(self.limit.refusal.template, amount=amount, most=self.most)
        return Refusal(
            "{amount:chips} is above {limit} of {most:chips}.",
            amount=amount,
            limit=self.limit,
            most=self.most,
        )


def read_amount(typed: str, bounds: Bounds, unit: str = "chips") -> int:
    """What someone means by an amount, in hundredths of a chip.

    >>> [read_amount(text, Bounds(wallet=500_100)) // CHIP for text in ("1,5k", "£25", "half")]
    [1500, 25, 2500]
    """
    if len(typed) > LONGEST:
        raise Refusal(
            "An amount is {longest} characters at most. Try `100`, `1.5k`, `half`, `25%` or `all`.",
            longest=LONGEST,
        )
    text = numerals.tidy(typed, (unit, Message("chips"), Message("chip")))
    if text in (*numerals.LEAST, numerals.tidy(str(_MIN))):
        return bounds.check(bounds.least)
    if text in (*numerals.HALF, numerals.tidy(str(_HALF))):
        return bounds.check(_share(Decimal(50), bounds))
    if text in (*numerals.ALL, numerals.tidy(str(_ALL))):
        return bounds.check(_share(Decimal(100), bounds))
    number, is_percent = numerals.read(text)
    if is_percent:
        return bounds.check(_share(number, bounds))
    amount = number * CHIP
    if amount > WALLET_LIMIT:
        raise Refusal("That is too large: the limit is {most:chips}.", most=bounds.most)
    if amount % 1:
        raise Refusal(bounds.off_step)
    return bounds.check(int(amount))


def suggestions(typed: str, bounds: Bounds, unit: str) -> dict[str, str]:
    """Things to type, each with what it comes to; or what was typed, with what is wrong with it.

    >>> suggestions("h", Bounds(wallet=100_100), "chips")
    {'half': 'half = 500'}
    """
    text = typed.strip()[:100]
    every = map(str, (_MIN, "10%", _HALF, _ALL))
    words = [word for word in every if word.lower().startswith(text.lower())]
    if not words or text.isdigit():
        words.insert(0, text)
    found = {}
    for option in words:
        try:
            amount = str(Message("{amount:chips}", amount=read_amount(option, bounds, unit)))
            found[option] = amount if amount == option else f"{option} = {amount}"
        except Refusal as refusal:
            found[option] = f"{option}: {refusal.message}".replace("`", "")[:100]
    return found


def _share(percent: Decimal, bounds: Bounds) -> int:
    if bounds.wallet is None:
        raise Refusal("There is no wallet to take a share of here. Type a number, such as `1.5k`.")
    if percent > 100:
        raise Refusal("That is more than the wallet holds. Try `all`.")
    left = bounds.wallet - bounds.spoken_for
    amount = min(int(bounds.wallet * percent / 100), bounds.most, left)
    return amount - amount % bounds.step
