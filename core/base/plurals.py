"""Writes a count with its noun, so that nothing says "1 enemies"."""


def counted(count: float, noun: str, plural: str = "") -> str:
    """Return a count and its noun. Give `plural` if the noun does not just take an s."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,.12g} {plural or noun + 's'}"
