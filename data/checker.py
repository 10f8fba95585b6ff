"""Checks that a Holecard round's cards come from its secret. It needs only Python.

Run it on the proof that /verify attaches: python checker.py round-123.json
"""

import hashlib
import hmac
import itertools
import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path


def random_words(secret: bytes, salt: str) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", hmac.digest(secret, f"{salt}:{block}".encode(), "sha256"))


def shuffled(secret: bytes, salt: str, decks: int) -> Iterator[str]:
    """One shoe after another, each shuffled by Fisher-Yates from the top."""
    words = random_words(secret, salt)
    while True:
        shoe = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"] * decks
        for top in range(len(shoe)):
            left = len(shoe) - top
            fair_word = next(word for word in words if word < 2**32 - 2**32 % left)
            pick = top + fair_word % left
            shoe[top], shoe[pick] = shoe[pick], shoe[top]
        yield from shoe


def check(text: bytes) -> str:
    """Returns the hash, or exits with what is wrong."""
    proof = json.loads(text)
    secret, claimed = bytes.fromhex(proof["secret"]), proof["cards"].split()
    start, decks = proof["start"], proof["options"]["decks"]
    digest = hashlib.sha256(secret).hexdigest()
    if digest != proof["hash"]:
        sys.exit("The hash differs from the secret's.")
    if not claimed or not 0 <= start < 52 * decks <= 52 * 8:
        sys.exit("No round has those cards, that start or that many decks.")
    dealt = itertools.islice(shuffled(secret, proof["salt"], decks), start, start + len(claimed))
    if list(dealt) != claimed:
        sys.exit("The cards differ from those that the secret deals.")
    return digest


if __name__ == "__main__":
    try:
        digest = check(Path(sys.argv[1]).read_bytes() if sys.argv[1:] else sys.stdin.buffer.read())
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        sys.exit(f"That is not a proof ({error}). Give the file that /verify attaches.")
    print("These cards come from the secret whose hash is", digest)
