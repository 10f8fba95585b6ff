"""The game itself. Pure: no I/O, no clock, no Discord. Rule numbers refer to docs/rules.md."""

from bot.engine.cards import DECK, Card, Total, read_cards, total
from bot.engine.chips import CHIP, WALLET_LIMIT, figure, signed
from bot.engine.crowd import LARGEST_CROWD, CrowdRound
from bot.engine.hands import Box, Hand, Outcome
from bot.engine.message import Message, Text
from bot.engine.moves import Decision, Move, Play
from bot.engine.refusal import BadSetup, Refusal
from bot.engine.round import BOXES, Bet, Phase, Round
from bot.engine.rules import Rules
from bot.engine.shoe import Shoe, commitment
from bot.engine.side_bets import SIDE_BETS, SideBet
from bot.engine.wagers import Wager

__all__ = [
    "BOXES",
    "CHIP",
    "DECK",
    "LARGEST_CROWD",
    "SIDE_BETS",
    "WALLET_LIMIT",
    "BadSetup",
    "Bet",
    "Box",
    "Card",
    "CrowdRound",
    "Decision",
    "Hand",
    "Message",
    "Move",
    "Outcome",
    "Phase",
    "Play",
    "Refusal",
    "Round",
    "Rules",
    "Shoe",
    "SideBet",
    "Text",
    "Total",
    "Wager",
    "commitment",
    "figure",
    "read_cards",
    "signed",
    "total",
]
