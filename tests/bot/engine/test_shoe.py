from collections import Counter

import pytest

from bot.engine import DECK, Shoe


class BiasedShoe(Shoe):
    """Takes a byte modulo the bound: the classic slip that the rejection step avoids."""

    def _below(self, bound):
        return super()._below(256) % bound


def unevenness(kind):
    """Chi-square of card against place in the shoe, in standard deviations above its mean."""
    shoes, counts = 3000, Counter()
    for number in range(shoes):
        shoe = kind(b"seed", str(number), decks=1)
        counts.update((place, shoe[place]) for place in range(52))
    expected, freedom = shoes / 52, 51 * 51
    chi = sum((counts[place, card] - expected) ** 2 for place in range(52) for card in DECK)
    return (chi / expected * 51 / 52 - freedom) / (2 * freedom) ** 0.5


def test_every_card_is_equally_likely_in_every_place():
    assert abs(unevenness(Shoe)) < 3


def test_a_biased_shuffle_fails_the_same_check():
    assert unevenness(BiasedShoe) > 3


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_an_emptied_shoe_is_followed_by_another_full_one(decks):  # rule 22
    shoe = Shoe(b"secret", "42", decks)
    first, second = ([shoe[n + start] for n in range(shoe.size)] for start in (0, shoe.size))
    assert Counter(first) == Counter(second) == Counter(DECK * decks)
    assert first != second


def test_the_order_depends_on_both_the_secret_and_the_salt():
    shoes = [Shoe(b"a", "1", 6), Shoe(b"b", "1", 6), Shoe(b"a", "2", 6), Shoe(b"a", "1", 6)]
    assert len({tuple(shoe[n] for n in range(20)) for shoe in shoes}) == 3


def test_the_shuffle_never_changes_because_stored_rounds_depend_on_it():
    shoe = Shoe(b"secret", "42", 6)
    cards = " ".join(shoe[n] for n in range(20))
    assert cards == "7d 2s 5h 3s 6h Jd 8d Js 8d Th 5h Ad Ac Td 2s 5h 2h 3c Qh 4h"
