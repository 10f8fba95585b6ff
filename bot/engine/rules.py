"""The options in which rule books differ."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args, get_type_hints

from bot.engine.chips import CHIP
from bot.engine.message import Message
from bot.engine.refusal import Refusal

HIGHEST_LIMIT = 10**9
_WHOLE = re.compile(r"\d{1,19}|\d{1,3}(,\d{3}){1,5}")

_BETS = range(1, HIGHEST_LIMIT + 1)


class Option(NamedTuple):
    about: Message
    values: Sequence[object] = ()
    """For a number. The values of a `bool` or a `Literal` come from its type."""


@dataclass(frozen=True, slots=True)
class Rules:
    """A table's rules, with a field for each option. The limits are in whole chips.

    Rounds store these fields by position, so a new one goes last and has a default.
    """

    decks: Annotated[int, Option(Message("Decks in the shoe"), range(1, 9))]
    boxes_per_player: Annotated[int, Option(Message("Boxes per player"), range(1, 4))]
    min_bet: Annotated[int, Option(Message("The smallest bet"), _BETS)]
    max_bet: Annotated[int, Option(Message("The largest bet"), _BETS)]
    dealer_hits_soft_17: Annotated[bool, Option(Message("Whether the dealer hits soft 17"))]
    blackjack_pays: Annotated[Literal["3:2", "6:5"], Option(Message("What a blackjack wins"))]
    insurance: Annotated[
        Literal["any", "blackjack", "none"], Option(Message("Who is offered insurance"))
    ]
    surrender: Annotated[
        Literal["none", "late", "early"],
        Option(Message("Early is before the dealer checks for blackjack")),
    ]
    split: Annotated[
        Literal["value", "rank"],
        Option(Message("By value, K and Q are a pair")),
    ]
    max_hands: Annotated[int, Option(Message("Most hands after splitting"), range(1, 5))]
    double_after_split: Annotated[bool, Option(Message("Whether a split hand may double"))]
    split_aces: Annotated[
        Literal["one_card", "free", "resplit"],
        Option(Message("Whether split aces get only one card")),
    ]
    side_bets: Annotated[bool, Option(Message("Whether side bets are allowed"))] = False
    hole_card: Annotated[
        Literal["peek", "none"], Option(Message("With none, the dealer's second card comes last"))
    ] = "peek"
    double_on: Annotated[
        Literal["any", "9-11", "10-11"], Option(Message("The hard totals that may double"))
    ] = "any"

    @property
    def has_hole_card(self) -> bool:
        return self.hole_card == "peek"

    def with_options(self, options: Mapping[str, object]) -> Self:
        """These rules with some options overridden. Values may be given as text."""
        named = {name.strip().lower().replace("-", "_"): value for name, value in options.items()}
        rules = replace(self, **{name: _read_option(name, value) for name, value in named.items()})
        if rules.min_bet > rules.max_bet:
            raise Refusal(
                "The minimum ({least:,}) is above the maximum ({most:,}). Change both.",
                least=rules.min_bet,
                most=rules.max_bet,
            )
        return rules

    def check_bet(self, bet: int) -> None:
        """Refuse what cannot be a box's opening bet (rule 4)."""
        if bet < self.min_bet * CHIP:
            raise Refusal(
                "{bet:chips} is below the minimum of {least:,}.",
                bet=bet,
                least=self.min_bet,
            )
        if bet > self.max_bet * CHIP:
            raise Refusal(
                "{bet:chips} is above the table's limit of {most:,}.",
                bet=bet,
                most=self.max_bet,
            )
        if bet % CHIP:
            raise Refusal("Bets are whole {currency}. Try {whole:,}.", whole=bet // CHIP)

    def blackjack_win(self, bet: int) -> int:
        return bet * 3 // 2 if self.blackjack_pays == "3:2" else bet * 6 // 5


def _declared(annotation: object) -> Option:
    kind, option = get_args(annotation)
    values = (True, False) if kind is bool else get_args(kind)
    return Option(option.about, option.values or values)


DECLARED = {
    name: _declared(hint) for name, hint in get_type_hints(Rules, include_extras=True).items()
}
OPTIONS = {name: option.values for name, option in DECLARED.items()}


def _read_option(name: str, value: object) -> Any:
    if name not in OPTIONS:
        raise Refusal(
            "There is no option called {name!r}. There are: {options}.",
            name=name,
            options=", ".join(OPTIONS),
        )
    allowed, text = OPTIONS[name], str(value).strip().lower()
    if isinstance(allowed, range):
        if _WHOLE.fullmatch(text) and (number := int(text.replace(",", ""))) in allowed:
            return number
        raise Refusal(
            "{name} is a whole number from {least} to {most:,}, not {text}.",
            name=name,
            least=allowed[0],
            most=allowed[-1],
            text=text,
        )
    choices = {str(choice).lower(): choice for choice in allowed}
    if text not in choices:
        raise Refusal(
            "{name} is one of {choices}; not {text!r}.",
            name=name,
            choices=", ".join(choices),
            text=text,
        )
    return choices[text]
