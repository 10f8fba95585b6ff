import pickle

from bot.casino.books import rules_of
from bot.engine import Move
from bot.odds import chart

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}

# Six decks, the dealer stands on soft 17, late surrender, doubles after splits.
TEXTBOOK = """
     5 HHHHHHHHHH   6 HHHHHHHHHH   7 HHHHHHHHHH   8 HHHHHHHHHH
     9 HDDDDHHHHH  10 DDDDDDDDHH  11 DDDDDDDDDH  12 HHSSSHHHHH
    13 SSSSSHHHHH  14 SSSSSHHHHH  15 SSSSSHHHRH  16 SSSSSHHRRR
    17 SSSSSSSSSS  18 SSSSSSSSSS  19 SSSSSSSSSS  20 SSSSSSSSSS

    A2 HHHDDHHHHH  A3 HHHDDHHHHH  A4 HHDDDHHHHH  A5 HHDDDHHHHH
    A6 HDDDDHHHHH  A7 SDDDDSSHHH  A8 SSSSSSSSSS  A9 SSSSSSSSSS

    22 PPPPPPHHHH  33 PPPPPPHHHH  44 HHHPPHHHHH  55 DDDDDDDDHH  66 PPPPPHHHHH
    77 PPPPPPHHHH  88 PPPPPPPPPP  99 PPPPPSPPSS  TT SSSSSSSSSS  AA PPPPPPPPPP
"""


def letters(field="move", **options):
    return {
        row.label: "".join(LETTERS[getattr(cell, field)] for cell in row.cells)
        for section in chart(rules_of("classic", options))
        for row in section
    }


def test_the_classic_chart_is_the_textbook_one():
    assert [word for row in letters().items() for word in row] == TEXTBOOK.split()


def test_a_fallback_is_the_best_move_without_doubling_or_surrender():
    fallbacks = letters("fallback")
    assert fallbacks["A6"] == "HHHHHHHHHH"
    assert fallbacks["A7"] == "SSSSSSSHHH"
    assert fallbacks["16"] == "SSSSSHHHHH"
    assert fallbacks["99"] == letters()["99"]


def test_a_dealer_who_hits_soft_17_changes_the_chart():
    moves = letters(dealer_hits_soft_17=True)
    assert (moves["11"][-1], moves["17"][-1], moves["A8"][4], moves["88"][-1]) == tuple("DRDR")
    assert letters("fallback", dealer_hits_soft_17=True)["88"][-1] == "P"


def test_early_surrender_is_shown_where_it_is_best():
    moves = letters(surrender="early")
    against_ten, against_ace = ({k for k in moves if moves[k][up] == "R"} for up in (8, 9))
    assert against_ten == {"14", "15", "16", "77", "88"}
    assert against_ace == {"5", "6", "7", *map(str, range(12, 18)), "33", "66", "77", "88"}


def test_moves_that_the_rules_forbid_are_never_shown():
    assert set("".join(letters(surrender="none", max_hands=1).values())) == set("HSD")


def test_a_chart_can_cross_to_another_process():
    drawn = chart(rules_of("classic"))
    assert pickle.loads(pickle.dumps(drawn)) == drawn
    assert [len(section) for section in drawn] == [16, 8, 10]
