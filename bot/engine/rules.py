"""The options in which rule books differ."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from bot.engine.chips import CHIP, figure
from bot.engine.refusal import Refusal

HIGHEST_LIMIT = 10**9
_WHOLE = re.compile(r"\d{1,19}|\d{1,3}(,\d{3}){1,5}")

OPTIONS: dict[str, Sequence[object]] = {
    "decks": range(1, 9),
    "boxes_per_player": range(1, 4),
    "min_bet": range(1, HIGHEST_LIMIT + 1),
    "max_bet": range(1, HIGHEST_LIMIT + 1),
    "dealer_hits_soft_17": (True, False),
    "blackjack_pays": ("3:2", "6:5"),
    "insurance": ("any", "blackjack", "none"),
    "surrender": ("none", "late", "early"),
    "split": ("value", "rank"),
    "max_hands": range(1, 5),
    "double_after_split": (True, False),
    "split_aces": ("one_card", "free"),
    "side_bets": (True, False),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """One value for each of `OPTIONS`. Unlike other amounts, the limits are in whole chips.

    Rounds store these fields by position, so a new one goes last and has a default.
    """

    decks: int
    boxes_per_player: int
    min_bet: int
    max_bet: int
    dealer_hits_soft_17: bool
    blackjack_pays: Literal["3:2", "6:5"]
    insurance: Literal["any", "blackjack", "none"]
    surrender: Literal["none", "late", "early"]
    split: Literal["value", "rank"]
    max_hands: int
    double_after_split: bool
    split_aces: Literal["one_card", "free"]
    side_bets: bool = False

    def with_options(self, options: Mapping[str, object]) -> Self:
        """These rules with some options overridden. Values may be given as text."""
        named = {name.strip().lower().replace("-", "_"): value for name, value in options.items()}
        rules = replace(self, **{name: _read_option(name, value) for name, value in named.items()})
        if rules.min_bet > rules.max_bet:
            raise Refusal(
                f"The minimum bet ({rules.min_bet:,}) would be above the maximum "
                f"({rules.max_bet:,}). Change both together."
            )
        return rules

    def check_bet(self, bet: int) -> None:
        """Refuse what cannot be a box's opening bet (rule 4)."""
        if bet < self.min_bet * CHIP:
            raise Refusal(f"A bet of {figure(bet)} is below the minimum of {self.min_bet:,}.")
        if bet > self.max_bet * CHIP:
            raise Refusal(f"A bet of {figure(bet)} is above the table's limit of {self.max_bet:,}.")
        if bet % CHIP:
            raise Refusal(f"Bets are whole chips. Try {bet // CHIP:,}.")

    def blackjack_win(self, bet: int) -> int:
        return bet * 3 // 2 if self.blackjack_pays == "3:2" else bet * 6 // 5


def _read_option(name: str, value: object) -> Any:
    if name not in OPTIONS:
        raise Refusal(f"There is no option called {name!r}. There are: {', '.join(OPTIONS)}.")
    allowed, text = OPTIONS[name], str(value).strip().lower()
    if isinstance(allowed, range):
        if _WHOLE.fullmatch(text) and (number := int(text.replace(",", ""))) in allowed:
            return number
        raise Refusal(f"{name} is a whole number from {allowed[0]} to {allowed[-1]:,}, not {text}.")
    choices = {str(choice).lower(): choice for choice in allowed}
    if text not in choices:
        raise Refusal(f"{name} is one of {', '.join(choices)}; not {text!r}.")
    return choices[text]
