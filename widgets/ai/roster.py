"""The roster lists every enemy, with a line for each."""

from core.ai.signs import absence_of, roster_order
from core.base.figures import figure_beside
from core.base.text import fitted
from core.enemy import Enemy
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel, width_of

SELECTED_BACKGROUND = 0x3A3450
WIDE_COLUMNS = 56  # From this width, there is room for distance, sight and a timer.
NAME_COLUMNS = 11  # An enemy's number and type share these.
STATE_COLUMNS = 9
TASK_AND_HP_COLUMNS = 17
TIMER_NAME_COLUMNS = 8


def last_known_position(enemy: Enemy) -> str:
    """Return where the enemy believes its foe to be, or a dash."""
    if not enemy.lkp:
        return "-"
    x, y = enemy.lkp
    return f"{x:.1f},{y:.1f}"


def foe_name(enemy: Enemy) -> str:
    """Return "you", or the number of the enemy that this one is fighting."""
    return "you" if enemy.foe is None else f"#{enemy.foe}"


class Roster(TextPanel):
    """The top of the AI panel. It scrolls by itself to keep the selected enemy in view."""

    def show(self, world: World, selected: int | None) -> None:
        enemies = roster_order(world)
        width = self.size.width
        rows = max(1, self.size.height - 1)
        first = _first_shown(enemies, selected, rows)

        lines = [_column_titles(first, rows, len(enemies), width)]
        for enemy in enemies[first : first + rows]:
            lines.append(_row(world, enemy, width, is_selected=enemy.id == selected))
        if not enemies:
            lines.append([Span("No enemies here.")])
        self.set_lines(lines)


def _first_shown(enemies: list[Enemy], selected: int | None, rows: int) -> int:
    """Return the index to scroll to, so that the selected enemy and the next one both show."""
    numbers = [enemy.id for enemy in enemies]
    index = numbers.index(selected) if selected in numbers else 0
    with_the_next = index + 2 - rows
    last_page = len(enemies) - rows
    return max(0, min(with_the_next, index, last_page))


def _column_titles(first: int, rows: int, count: int, width: int) -> Line:
    name = "enemy" if count <= rows else f"{first + 1}-{first + rows}/{count}"
    titles = f"  # {name:<8} state     task           HP"
    if width >= WIDE_COLUMNS:
        titles += " dist sees timer"
    return [Span(titles, colours.GREY)]


def _row(world: World, enemy: Enemy, width: int, *, is_selected: bool) -> Line:
    pointer = "▸" if is_selected else " "
    name = pointer + fitted(f"{enemy.id:>2} {enemy.type.id}", NAME_COLUMNS)
    if enemy.alive:
        spans = [
            Span(f"{name} "),
            Span(f"{enemy.state:<{STATE_COLUMNS}} ", colours.STATE_COLOURS[enemy.state]),
            Span(_task_and_hp(enemy)),
        ]
        if width >= WIDE_COLUMNS:
            spans.append(Span(_distance_sight_and_timer(world, enemy)))
    else:
        spans = [Span(f"{name} {_absence(world, enemy)}", colours.GREY)]

    # The row is padded, so that the highlight and a click both reach its far end.
    spans.append(Span(" " * (width - width_of(spans))))
    background = SELECTED_BACKGROUND if is_selected else None
    return [span._replace(bg=background, action=f"select {enemy.id}") for span in spans]


def _task_and_hp(enemy: Enemy) -> str:
    health = f" {enemy.hp}/{enemy.max_hp}"
    return fitted(enemy.task, TASK_AND_HP_COLUMNS - len(health)) + health


def _distance_sight_and_timer(world: World, enemy: Enemy) -> str:
    sees = foe_name(enemy) if enemy.sees else "no"
    text = f" {world.distance_to_player(enemy):4.1f} {sees:<4} "
    # The replanning timer nearly always runs and says little, so any other is preferred.
    timer = min(enemy.timers, key=lambda name: name == "replan", default=None)
    if timer:
        text += f"{timer[:TIMER_NAME_COLUMNS]} {enemy.seconds_left(timer):.1f}"
    return text


def _absence(world: World, enemy: Enemy) -> str:
    """Return why the enemy is not in the world and, if it is dead, when it will return."""
    text = f"{absence_of(world, enemy)}"
    if "respawn" in enemy.timers and not enemy.unborn:
        seconds = figure_beside(enemy.seconds_left("respawn"), 0, places=1)
        text += f", back in {seconds} s"
    return text
