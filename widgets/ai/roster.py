"""Every enemy, a line each."""

from core.ai.signs import absence_of, roster_order
from core.base.figures import figure_beside
from core.base.text import fitted
from core.enemy import Enemy
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel

SELECTED = 0x3A3450
TASK_WIDTH = 12
WIDE = 56  # from this width there is room for distance, sight and a timer


def place(enemy: Enemy) -> str:
    return f"{enemy.lkp[0]:.1f},{enemy.lkp[1]:.1f}" if enemy.lkp else "-"


class Roster(TextPanel):
    def show(self, world: World, selected: int | None) -> None:
        room, count, wide = (
            max(1, self.size.height - 1),
            len(world.enemies),
            self.size.width >= WIDE,
        )
        order = roster_order(world)
        row = next((row for row, enemy in enumerate(order) if enemy.id == selected), 0)
        first = max(0, min(row + 2 - room, row, count - room))
        kind = "enemy" if count <= room else f"{first + 1}-{first + room}/{count}"
        titles = f"  # {kind:<8} state     {'task':<{TASK_WIDTH}}   HP" + " dist sees timer" * wide
        rows = [_row(world, e, e.id == selected, wide) for e in order[first : first + room]]
        self.set_lines([[Span(titles, colours.GREY)], *(rows or [[Span("No enemies here.")]])])


def _row(world: World, enemy: Enemy, selected: bool, wide: bool) -> Line:
    name = f"{'▸' if selected else ' '}{enemy.id:>2} {fitted(enemy.type.id, 8)} "
    if enemy.alive:
        health = f"{enemy.hp}/{enemy.max_hp}"
        facts = f"{fitted(enemy.task, TASK_WIDTH + 4 - len(health))} {health}"
        if wide:
            timer = min(enemy.timers, key=lambda timer: timer == "replan", default=None)
            sees = ("you" if enemy.foe is None else f"#{enemy.foe}") if enemy.sees else "no"
            facts += f" {world.distance_to_player(enemy):4.1f} {sees:<4} "
            facts += f"{timer[:8]} {enemy.seconds_left(timer):.1f}" if timer else ""
        state = Span(f"{enemy.state:<10}", colours.STATE_COLOURS[enemy.state])
        spans = [Span(name), state, Span(facts.ljust(45))]
    else:
        text = f"{name}{absence_of(world, enemy)}"
        if "respawn" in enemy.timers and not enemy.unborn:
            text += f", back in {figure_beside(enemy.seconds_left('respawn'), 0, places=1)} s"
        spans = [Span(text.ljust(68), colours.GREY)]
    return [
        span._replace(bg=SELECTED if selected else None, action=f"select {enemy.id}")
        for span in spans
    ]
