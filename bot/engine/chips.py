"""Amounts are integers, in hundredths of a chip, so that every payout is exact (rule 19)."""

CHIP = 100
HALF_CHIP = CHIP // 2
WALLET_LIMIT = 10**12 * CHIP


def figure(amount: int, *, grouped: bool = True) -> str:
    """An amount as people write it.

    >>> figure(123_450), figure(500), figure(-5), figure(123_450, grouped=False)
    ('1,234.5', '5', '-0.05', '1234.5')
    """
    whole, hundredths = divmod(abs(amount), CHIP)
    text = f"{whole:,}" if grouped else str(whole)
    if hundredths:
        text += f".{hundredths:02}".rstrip("0")
    return f"-{text}" if amount < 0 else text


def signed(amount: int) -> str:
    """A gain or a loss.

    >>> signed(750), signed(0), signed(-1000)
    ('+7.5', '±0', '−10')
    """
    return ("+" if amount > 0 else "−" if amount < 0 else "±") + figure(abs(amount))
