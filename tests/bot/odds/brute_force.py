"""A slow second opinion that shares nothing with bot.odds. Cards are their points, an ace 1.

It follows the table: the hole card is dealt first, and the player averages over what it may be.
"""

from functools import cache

POINTS = range(1, 11)
BLACKJACK = 21.5


def count(cards):
    hard = sum(cards)
    return hard + 10 if 1 in cards and hard <= 11 else hard


def without(shoe, *cards):
    return tuple(n - cards.count(points) for points, n in zip(POINTS, shoe, strict=True))


def draws(shoe):
    return [(card, n / sum(shoe)) for card, n in zip(POINTS, shoe, strict=True) if n]


def plus(cards, card):
    return tuple(sorted((*cards, card)))


class BruteForce:
    def __init__(self, decks, hits_soft_17, up, gone=(), peeks=True):
        self.shoe = without((4 * decks,) * 9 + (16 * decks,), up, *gone)
        self.ruled_out = {1, 10} if peeks else None
        self.hits_soft_17, self.up = hits_soft_17, up
        self.ends, self.stand, self.hit = cache(self.ends), cache(self.stand), cache(self.hit)

    def holes(self, seen):
        """Each hole card that the peek leaves possible, with its chance."""
        possible = [
            (c, p) for c, p in draws(without(self.shoe, *seen)) if {c, self.up} != self.ruled_out
        ]
        return [(card, chance / sum(p for _, p in possible)) for card, chance in possible]

    def next_cards(self, seen):
        return [
            (card, hole_chance * chance)
            for hole, hole_chance in self.holes(seen)
            for card, chance in draws(without(self.shoe, *seen, hole))
        ]

    def ends(self, seen):
        """The chance of each total that the dealer ends on."""
        ends = dict.fromkeys([*range(17, 27), BLACKJACK], 0.0)
        hands = {(hole,): chance for hole, chance in self.holes(seen)}
        while hands:
            longer = {}
            for cards, chance in hands.items():
                points = count((self.up, *cards))
                soft = points != self.up + sum(cards)
                if points > 17 or (points == 17 and not (soft and self.hits_soft_17)):
                    ends[BLACKJACK if (points, len(cards)) == (21, 1) else points] += chance
                    continue
                for card, p in draws(without(self.shoe, *seen, *cards)):
                    longer[plus(cards, card)] = longer.get(plus(cards, card), 0) + chance * p
            hands = longer
        return ends

    def stand(self, hand, seen=None):
        points = count(hand)
        if points > 21:
            return -1
        return sum(
            chance * (1 if end > BLACKJACK or end < points else -(end > points))
            for end, chance in self.ends(seen or hand).items()
        )

    def hit(self, hand):
        return sum(chance * self.best(plus(hand, card)) for card, chance in self.next_cards(hand))

    def best(self, hand):
        return self.stand(hand) if count(hand) >= 21 else max(self.stand(hand), self.hit(hand))

    def double(self, hand):
        return 2 * sum(p * self.stand(plus(hand, card)) for card, p in self.next_cards(hand))

    def split_and_stand(self, pair):
        """Split once and stand on two cards, with all four cards out of the shoe."""
        return sum(
            p * q * self.stand((pair, card), plus((pair, pair, first), second))
            for first, p in self.next_cards((pair, pair))
            for second, q in self.next_cards((pair, pair, first))
            for card in (first, second)
        )
