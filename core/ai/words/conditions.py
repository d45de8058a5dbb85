"""Puts the conditions on a task into words, for the AI panel and the catalog."""

from core.ai.words.names import exact_cells
from core.ai.words.reasons import percent
from core.base.figures import limit_text
from core.catalog.enemy_type import When


def condition_clauses(when: When, foe: str) -> list[str]:
    """Return a clause for each condition that is set."""
    clauses = _health_clauses(when)
    if when.closer_than is not None:
        clauses.append(f"the distance is under {exact_cells(when.closer_than)}")
    if when.farther_than is not None:
        clauses.append(f"the distance is over {exact_cells(when.farther_than)}")
    if when.sees is not None:
        clauses.append(f"it sees {foe}" if when.sees else f"it cannot see {foe}")
    if when.allies_below is not None:
        clauses.append(f"its allies are fewer than {when.allies_below}")
    if when.allies_above is not None:
        clauses.append(f"its allies are more than {when.allies_above}")
    return clauses


def _health_clauses(when: When) -> list[str]:
    limits = [
        f"{side} {percent(limit_text(limit))}"
        for side, limit in (("above", when.hp_above), ("below", when.hp_below))
        if limit is not None
    ]
    return [f"its health is {' and '.join(limits)}"] if limits else []
