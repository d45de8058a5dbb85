"""The top of the AI panel names the selected enemy, and says what it is doing and why."""

from core.ai.signs import roster_order
from core.ai.words.curses import curse_on
from core.ai.words.names import enemy_name
from core.ai.words.sentence import says
from core.base.text import elided, fitted, wrap
from core.enemy import Enemy
from core.level import MONSTERS
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel, paragraph, width_of

NOBODY = "No enemies here. When one comes, this says what it is doing and why."


class Summary(TextPanel):
    """Its height is fixed, so that nothing beneath it jumps as the sentence changes."""

    def show(self, world: World, enemy: Enemy | None) -> None:
        width, height = self.size
        if enemy is None:
            self.set_lines(paragraph(NOBODY, width, colours.GREY))
            return
        rows = _in_rows(says(world, enemy), width, height - 1)
        self.set_lines([_title(world, enemy, width), *([Span(row)] for row in rows)])


def _in_rows(text: str, width: int, count: int) -> list[str]:
    """Wrap a text into exactly this many rows. If it needs more, the last is cut short."""
    rows = wrap(text, width)
    if len(rows) > count:
        rest = " ".join(rows[count - 1 :])
        rows[count - 1 :] = [elided(rest, width)]
    return rows + [""] * (count - len(rows))


def _title(world: World, enemy: Enemy, width: int) -> Line:
    """Return the enemy's name and health, and the arrows that step through the other enemies."""
    place = [other.id for other in roster_order(world)].index(enemy.id) + 1
    health = f" HP {enemy.hp}/{enemy.max_hp} " if enemy.alive else ""
    right = [
        Span(health, colours.GREY),
        Span(" ◀ ", colours.AMBER, action="previous-enemy"),
        Span(f"{place} of {len(world.enemies)}", colours.GREY, action="page enemies"),
        Span(" ▶", colours.AMBER, action="next-enemy"),
    ]
    name = enemy_name(enemy)
    parts = [name[0].upper() + name[1:]]
    if enemy.side != MONSTERS:
        parts.append(enemy.side)
    if curse_on(world, enemy):
        parts.append("cursed")
    if enemy.type_id in world.tuned:
        parts.append("tuned")
    room = max(1, width - width_of(right))
    return [Span(fitted(elided(", ".join(parts), room), room), colours.AMBER), *right]
