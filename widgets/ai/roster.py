"""The roster lists every enemy, with a line for each."""

from core.ai.signs import absence_of, roster_order
from core.ai.words.names import task_title
from core.base.figures import figure_beside
from core.base.text import elided, fitted
from core.enemy import Enemy
from core.play.resting import is_returning
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel, width_of

SELECTED_BACKGROUND = 0x3A3450
WIDE_COLUMNS = 60  # From this width, there is room for distance and sight.
NAME_COLUMNS = 12  # An enemy's number and name share these.
STATE_COLUMNS = 9
DISTANCE_AND_SIGHT = "  away sees"


class Roster(TextPanel):
    """A tall window has room for the roster under the details, whichever page is open."""

    def show(self, world: World, selected: int | None) -> None:
        self.set_lines(roster_lines(world, selected, *self.size))


def roster_lines(world: World, selected: int | None, width: int, height: int) -> list[Line]:
    """Return the roster, scrolled so that the selected enemy is in view."""
    enemies = roster_order(world)
    if not enemies:
        return []
    rows = max(1, height - 1)
    first = _first_shown(enemies, selected, rows)
    lines = [_column_titles(width)]
    for enemy in enemies[first : first + rows]:
        lines.append(_row(world, enemy, width, is_selected=enemy.id == selected))
    return lines


def _first_shown(enemies: list[Enemy], selected: int | None, rows: int) -> int:
    """Return the index to scroll to, so that the selected enemy and the next one both show."""
    numbers = [enemy.id for enemy in enemies]
    index = numbers.index(selected) if selected in numbers else 0
    with_the_next = index + 2 - rows
    last_page = len(enemies) - rows
    return max(0, min(with_the_next, index, last_page))


def _name_columns(width: int) -> int:
    return NAME_COLUMNS + 5 if width >= WIDE_COLUMNS else NAME_COLUMNS


def _task_and_hp_columns(width: int) -> int:
    taken = 1 + _name_columns(width) + 1 + STATE_COLUMNS + 1
    if width >= WIDE_COLUMNS:
        taken += len(DISTANCE_AND_SIGHT)
    return width - taken


def _column_titles(width: int) -> Line:
    name = " # enemy".ljust(_name_columns(width))
    task = "doing".ljust(_task_and_hp_columns(width) - len("HP"))
    titles = f" {name} {'state':<{STATE_COLUMNS}} {task}HP"
    if width >= WIDE_COLUMNS:
        titles += DISTANCE_AND_SIGHT
    return [Span(titles, colours.GREY)]


def _row(world: World, enemy: Enemy, width: int, *, is_selected: bool) -> Line:
    pointer = "▸" if is_selected else " "
    name = pointer + _cut(f"{enemy.id:>2} {enemy.type.name}", _name_columns(width))
    if enemy.alive:
        health = f" {enemy.hp}/{enemy.max_hp}"
        task_columns = max(1, _task_and_hp_columns(width) - len(health))
        spans = [
            Span(f"{name} "),
            Span(f"{enemy.state:<{STATE_COLUMNS}} ", colours.STATE_COLOURS[enemy.state]),
            Span(_cut(task_title(enemy.task, enemy.type), task_columns) + health),
        ]
        if width >= WIDE_COLUMNS:
            spans.append(Span(_distance_and_sight(world, enemy), colours.GREY))
    else:
        spans = [Span(f"{name} {_absence(world, enemy)}", colours.GREY)]

    # The row is padded, so that the highlight and a click both reach its far end.
    spans.append(Span(" " * (width - width_of(spans))))
    background = SELECTED_BACKGROUND if is_selected else None
    return [Span(span.text, span.fg, background, f"select {enemy.id}") for span in spans]


def _cut(text: str, width: int) -> str:
    return fitted(elided(text, width), width)


def _distance_and_sight(world: World, enemy: Enemy) -> str:
    seen = "-"
    if enemy.sees:
        seen = "you" if enemy.foe is None else f"#{enemy.foe}"
    return f" {world.distance_to_player(enemy):5.0f} {seen}"


def _absence(world: World, enemy: Enemy) -> str:
    """Return why the enemy is not in the world and, if it is dead, when it will return."""
    text = f"{absence_of(world, enemy)}"
    if is_returning(enemy):
        seconds = figure_beside(enemy.seconds_left("respawn"), 0, places=1)
        text += f", back in {seconds} s"
    return text
