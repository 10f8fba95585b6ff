"""Discord's error codes, and the faults that a test can inject."""

import re
from dataclasses import dataclass

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10013: (404, "Unknown User"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30008: (400, "Maximum number of emojis reached"),
    40060: (400, "Interaction has already been acknowledged"),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    160005: (403, "Thread is locked"),
}


class Rejected(Exception):
    """A request broke one of Discord's rules."""

    def __init__(self, code, detail=""):
        status, message = ERRORS[code]
        self.reply = status, {"code": code, "message": f"{message} {detail}".strip()}


def too_many(retry_after, *, code=0, is_global=False):
    """The reply to a request that is over a rate limit."""
    body = {"code": code, "message": "You are being rate limited.", "global": is_global}
    return 429, body | {"retry_after": retry_after}


class OverLimit(Rejected):
    """A request came too soon after others."""

    def __init__(self, retry_after):
        self.reply = too_many(retry_after)


@dataclass
class Fault:
    method: str
    pattern: str
    left: float  # requests still to be hit: 0 lifts the fault, math.inf makes it last
    after: bool = False
    reply: tuple | None = None
    delay: float = 0


class Faults:
    """Each verb spoils the next `times` requests with that method ("*" for any) and a path in
    which the regular expression is found. With `after`, the request takes effect first."""

    def __init__(self):
        self._failures, self._delays = [], []

    def fail(self, method, pattern, status, code=0, *, times=1, after=False):
        reply = status, {"code": code, "message": "Injected failure"}
        return _add(self._failures, Fault(method, pattern, times, after, reply))

    def rate_limit(self, method, pattern, retry_after=0.05, code=0, *, times=1):
        reply = too_many(retry_after, code=code)
        return _add(self._failures, Fault(method, pattern, times, reply=reply))

    def drop(self, method, pattern, *, times=1, after=False):
        return _add(self._failures, Fault(method, pattern, times, after))

    def delay(self, method, pattern, seconds, *, times=1, after=False):
        return _add(self._delays, Fault(method, pattern, times, after, delay=seconds))

    def clear(self):
        self._failures, self._delays = [], []

    def next_failure(self, method, path):
        return _take(self._failures, method, path)

    def next_delay(self, method, path):
        return _take(self._delays, method, path)


def _add(faults, fault):
    faults[:] = [*(other for other in faults if other.left), fault]
    return fault


def _take(faults, method, path):
    for fault in faults:
        if fault.left and fault.method in (method, "*") and re.search(fault.pattern, path):
            fault.left -= 1
            return fault
    return None
