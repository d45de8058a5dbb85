"""Gives the titles and the rows of the manual's tables of boons, curses and rewards."""

from core.catalog.descent.boons import BOONS, partners_of
from core.catalog.descent.curses import CURSES
from core.catalog.descent.rewards import REWARDS

Table = tuple[str, list[tuple[str, ...]]]


def boons() -> Table:
    rows: list[tuple[str, ...]] = []
    for boon in BOONS.values():
        partners = ", ".join(partner.name for partner in partners_of(boon))
        rows.append((f"**{boon.name}**", boon.text, partners))
    return "boon, what it does, good with", rows


def curses() -> Table:
    rows: list[tuple[str, ...]] = []
    for curse in CURSES.values():
        tasks = ", ".join(f"`{task}`" for task in curse.minds.tasks)
        weight = "harsh" if curse.is_harsh else "mild"
        rows.append((f"**{curse.name}**", weight, curse.text, tasks))
    return "curse, kind, what it does, the task that it gives", rows


def rewards() -> Table:
    rows: list[tuple[str, ...]] = []
    for reward in REWARDS.values():
        rows.append((f"**{reward.name}**", "great" if reward.is_great else "small", reward.text))
    return "reward, kind, what you get", rows
