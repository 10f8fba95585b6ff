"""The index plays as questions, and as cells for the chart's spaced repetition."""

from collections.abc import Sequence
from random import Random

from bot.engine import Move, Rules
from bot.engine.cards import POINTS
from bot.engine.counting import Index
from cogs.training.questions import ACE, Spot, deal
from cogs.training.school.questions import Question, Skill

TAUGHT = 18


def cells(indices: Sequence[Index]) -> dict[Spot, Index]:
    """Name a cell for each play that is taught. Where other rules move its index, it is new."""
    return {
        Spot(f"index {play.hand} {play.move}", play.index, POINTS[play.up]): play
        for play in indices[:TAUGHT]
    }


def ask(play: Index, rules: Rules, chance: Random) -> Question:
    """Ask for the move at a true count near the index, as often below it as not."""
    true_count = play.index + chance.choice((-2, -1, -1, 0, 0, 1))
    decision = deal(_on_the_chart(play, chance), chance).decision(rules)
    choices = [move for move in Move if move in (play.move, play.below)]
    right = play.move if true_count >= play.index else play.below
    return Question(Skill.PLAY, choices, [right], running=true_count, decision=decision)


def _on_the_chart(play: Index, chance: Random) -> Spot:
    up = POINTS[play.up]
    if play.hand == "any":
        return Spot("hard", chance.randint(8, 19), up)
    if play.hand.isdigit():
        return Spot("hard", int(play.hand), up)
    first, second = (POINTS[rank] for rank in play.hand.split())
    if first == second:
        return Spot("pair", first, up)
    return Spot("soft", first + second - ACE + 11, up)
