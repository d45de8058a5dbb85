"""Writes warnings, numbers and bosses' bars over the picture, in real characters."""

import math
from typing import NamedTuple

import numpy as np

from core.ai.signs import posture_of, threats_of, warning_enemies
from core.ai.tasks.overheat import OVERHEATED
from core.ai.tasks.shield import shielder_of
from core.ai.words.curses import curse_at_work
from core.ai.words.names import task_title
from core.ballistics.sight import in_players_sight
from core.base.clock import ticks
from core.base.text import cell_width, elided, fitted
from core.enemy import DORMANT, SHIELDED, TURNED, Enemy
from core.geometry import Point, distance_to_segment
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.image.pixels import Mask
from core.render.kernels.view import ARMS_LENGTH
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure
from core.render.scene.ghost import is_ghost
from core.render.scene.scene import Scene
from core.space.threats import Beam, Threat
from core.world import World

WOUND_TICKS = ticks(1.2)
MOST_BARS = 2
NAME_COLUMNS = 24
KILLER_PAPER = colours.dim(colours.RED, 0.7)
LABEL_ROWS = 4  # A label may be raised to any of this many rows, to keep clear of others.
TOP_ROWS = 2  # These are kept for the compass and the news.
BOSS_HALF_WIDTH = 0.4  # A boss hides about this share of its height to each side.
SLEEPER_RANGE = 16.0  # Labels on dormant enemies that are further off would hide a small view.
DANGER_RANGE = 6.0  # A threat can lie underfoot from further off than this only if it is aimed.
AIMS_FROM_AFAR = ("snipes", "foresees")
MARKS_THE_FLOOR = ("pounces", "foresees")


class Sign(NamedTuple):
    text: str
    fg: int
    bg: int = colours.INK


class Placed(NamedTuple):
    column: float  # The label is centred on this column.
    row: int
    sign: Sign


def label_enemies(frame: Frame, scene: Scene, *, states: bool, selected: int | None) -> None:
    """Write each enemy's signs over its head and, with `states`, its number and state."""
    world = scene.world
    camera = scene.camera
    shown = [
        (figure, figure.enemy) for figure in scene.figures if figure.enemy and not figure.hidden
    ]
    shown.sort(key=lambda pair: (pair[1].id != selected, pair[0].depth))
    bosses = [figure for figure, enemy in shown if enemy.boss and enemy.alive] if states else []
    signs: list[Placed] = []
    labels: list[Placed] = []
    for figure, enemy in shown:
        stack = _signs(world, enemy)
        if not (stack or states):
            continue
        top = camera.row(figure.drawn_depth, figure.ground + figure.feet + figure.height)
        above_head = math.floor(camera.cell_row(top)) - 1
        row = min(frame.rows - 1, max(len(stack) + TOP_ROWS, above_head))
        column = camera.cell_column(figure.column)
        signs += [Placed(column, row - height, sign) for height, sign in enumerate(stack)]
        if not states:
            continue
        is_far_sleeper = enemy.state is DORMANT and figure.depth > SLEEPER_RANGE
        is_of_note = not (is_far_sleeper or _is_behind(bosses, figure, top, camera))
        if enemy.id == selected or is_of_note:
            label = _state_label(enemy, selected=enemy.id == selected)
            labels.append(Placed(column, row - len(stack), label))
    if labels:
        _write_labels(frame, labels, signs)
    # Signs are written last, with the nearest on top, since nothing may hide a warning.
    for column, row, sign in reversed(signs):
        frame.write_centred(column, row, *sign)
    for enemy in warning_enemies(world):
        _warn_of_danger(frame, world, camera, enemy)


def _is_behind(bosses: list[Figure], figure: Figure, head_row: float, camera: Camera) -> bool:
    """Say whether a boss hides a figure's head, so that its label would seem to be the boss's."""
    for boss in bosses:
        depth = boss.drawn_depth
        feet = boss.ground + boss.feet
        half_width = boss.height * BOSS_HALF_WIDTH * camera.focal / depth
        is_in_line = boss.depth < figure.depth and abs(figure.column - boss.column) < half_width
        top_row = camera.row(depth, feet + boss.height)
        if is_in_line and top_row < head_row < camera.row(depth, feet):
            return True
    return False


def label_ghosts(frame: Frame, scene: Scene) -> None:
    """Name a ghost, so that in no look is it taken for an enemy."""
    camera = scene.camera
    for figure in scene.figures:
        if is_ghost(figure) and not figure.hidden and 0 <= figure.column < camera.width:
            top = camera.row(figure.drawn_depth, figure.ground + figure.height)
            row = max(TOP_ROWS, math.floor(camera.cell_row(top)) - 1)
            frame.write_centred(camera.cell_column(figure.column), row, "ghost", colours.CYAN)


def _write_labels(frame: Frame, labels: list[Placed], signs: list[Placed]) -> None:
    taken = np.zeros(frame.glyph.shape, np.bool_)
    for column, row, sign in signs:
        left = max(0, round(column - len(sign.text) / 2))
        taken[max(0, row), left : left + len(sign.text)] = True
    for label in labels:
        _write_clear_of(taken, frame, label)


def _write_clear_of(taken: Mask, frame: Frame, label: Placed) -> None:
    """Write a label on its row, or on one a little above if that is taken, or not at all."""
    width = cell_width(label.sign.text)
    left = max(0, min(round(label.column - width / 2), frame.columns - width))
    for row in range(label.row, max(-1, label.row - LABEL_ROWS), -1):
        place = taken[row, max(0, left - 1) : left + width + 1]
        if not place.any():
            place[:] = True
            frame.write(left, row, *label.sign)
            return


def _signs(world: World, enemy: Enemy) -> list[Sign]:
    """Return what is written over an enemy, from its head upward."""
    if enemy.id == world.player.killer:
        return [Sign(f" {elided(enemy.type.name, NAME_COLUMNS)} ", colours.WHITE, KILLER_PAPER)]
    signs = []
    posture = posture_of(world, enemy)
    if enemy.warning:
        note = posture.caption if posture.countdown is None else f"{posture.countdown:.1f}"
        signs.append(Sign(f" ! {note} " if note else " ! ", colours.AMBER))
    elif OVERHEATED in enemy.timers and SHIELDED not in enemy.timers:
        signs.append(Sign(" overheated: fire now ", colours.INK, colours.GREEN))
    elif posture.caption:
        signs.append(Sign(f" {posture.caption} ", colours.CYAN))
    if SHIELDED in enemy.timers:
        signs.append(Sign(_about_shield(world, enemy), colours.CYAN))
    elif world.tick - enemy.resisted_at < WOUND_TICKS and enemy.resisted_at > enemy.wounded_at:
        signs.append(Sign("resists", colours.CYAN))
    elif world.tick - enemy.wounded_at < WOUND_TICKS:
        signs.append(Sign(str(enemy.hp), colours.YELLOW))
    if TURNED in enemy.timers:
        signs.append(Sign(" on your side ", colours.GREEN))
    elif not posture.caption and (curse := curse_at_work(world, enemy)):
        signs.append(Sign(f" {curse.sign} ", colours.VIOLET))
    return signs


def _about_shield(world: World, enemy: Enemy) -> str:
    """Return the sign over a shielded enemy. Its own shield has no link to show the answer."""
    is_its_own = "overheats" in enemy.makeup.manners and shielder_of(world, enemy) is None
    return " shielded: dodge until it overheats " if is_its_own else "shielded"


def _state_label(enemy: Enemy, *, selected: bool) -> Sign:
    colour = colours.STATE_COLOURS[enemy.state]
    if selected:
        task = task_title(enemy.task, enemy.type)
        return Sign(f"[#{enemy.id} {enemy.state}: {task}]", colours.INK, colour)
    return Sign(f"#{enemy.id} {enemy.state}", colour)


def _warn_of_danger(frame: Frame, world: World, camera: Camera, enemy: Enemy) -> None:
    """Warn of an attack that the view cannot show: underfoot, or at point blank."""
    distance = world.distance_to_player(enemy)
    is_near = distance <= DANGER_RANGE
    aims_from_afar = not enemy.makeup.manners.isdisjoint(AIMS_FROM_AFAR)
    if not (is_near or aims_from_afar) or world.player.watching:
        return
    wants_player = enemy.foe is None
    underfoot = any(_covers(threat, camera.at, enemy) for threat in threats_of(world, enemy))
    if underfoot:
        frame.write_centred(frame.columns / 2, frame.rows * 2 // 3, " ! MOVE ! ", colours.AMBER)
    elif wants_player and distance <= ARMS_LENGTH:
        for side in (-5, 6):  # Its own sign is at the very top by now, among the messages.
            frame.write_centred(frame.columns // 2 + side, frame.rows // 2, " ! ", colours.AMBER)


def _covers(threat: Threat, at: Point, enemy: Enemy) -> bool:
    """Say whether a threat that comes from afar or from underground would catch this point."""
    if isinstance(threat, Beam):
        return distance_to_segment(at, threat.at, threat.end) <= threat.radius + 0.1
    distance = math.dist(threat.at, at)
    if enemy.buried:
        return distance <= threat.radius + 0.5
    return not enemy.makeup.manners.isdisjoint(MARKS_THE_FLOOR) and distance <= threat.radius


def draw_boss_bars(frame: Frame, world: World) -> None:
    bosses = [enemy for enemy in world.enemies if enemy.boss and _has_a_bar(world, enemy)]
    for row, boss in enumerate(bosses[:MOST_BARS]):
        name = f" {fitted(boss.type.name, 16).rstrip()} "
        if posture_of(world, boss).sunk >= 1:
            # Its health is hidden while it is underground, and its name shows that it is not gone.
            caption = f"{name}is underground "
            frame.write(
                max(0, (frame.columns - cell_width(caption)) // 2), row, caption, colours.GREY
            )
            continue
        figures = f" {boss.hp}/{boss.max_hp} "
        spare = frame.columns - cell_width(name) - len(figures)
        width = max(4, min(40, spare - 4))
        full = math.ceil(width * boss.hp / boss.max_hp)
        left = (spare - width) // 2
        frame.write(left, row, name + " " * width + figures, colours.WHITE)
        frame.write(left + cell_width(name), row, "█" * full + "░" * (width - full), colours.RED)


def _has_a_bar(world: World, boss: Enemy) -> bool:
    if not boss.alive:
        return False
    if posture_of(world, boss).sunk >= 1:
        return boss.hp < boss.max_hp or boss.has_target
    return boss.hp < boss.max_hp or in_players_sight(world, boss)
