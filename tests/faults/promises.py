"""What the simulation holds the bot to."""

from enum import StrEnum


class Promise(StrEnum):
    BOOKS_BALANCE = "chips are conserved and no wallet is negative"
    PAID_ONCE = "every dealt round is paid, exactly once"
    POOLED = "each buy-in is returned, or is in a pool that is paid exactly once"
    OWN_PURSE = "no wallet or profit board sees a contest's chips"
    BETS_HIDDEN = "a contest shows no bet before the deal"
    STORED_FIRST = "nothing is shown before it is stored"
    NEVER_UNDONE = "what is stored or shown is never undone"
    NO_LEAK = "no hole card, live secret or token gets out"
    STEP_HIDDEN = "no card or choice of a crowd's open step is shown (rule 28)"
    PRIVATE = "a private hand never appears in public"
    ASKED_FOR = "a move answers the decision that its message showed"
    TAPPED_ONCE = "taps within half a second of each other make one move"
    POSTED_ONCE = "what the bot posts unasked is posted, and only once"
    ROLES_FOLLOW = "a role is held by just those who are owed it"
    REACHES = "a channel's table keeps its ids within a stage, and lights no move between rounds"
    DEAD = "an interaction that arrives too late to be answered changes nothing"
    LOOKING = "looking makes no wallet"
    IN_TIME = "a running bot sends its first response within two seconds"
    NO_ERRORS = "no error is logged, and no request is malformed"
    RECOVERS = "once the faults stop, every table can be shown, and then is let go"
