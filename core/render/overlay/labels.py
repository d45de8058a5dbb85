"""Real characters over the picture: warnings, numbers, bars and the crosshair."""

import math
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.ai.signs import posture_of, threats_of
from core.ballistics.aim import in_line, keg_in_line
from core.ballistics.sight import in_players_sight
from core.base.clock import ticks
from core.base.text import cell_width, fitted
from core.enemy import Enemy
from core.geometry import Point, distance_to_segment
from core.render.image import colours
from core.render.image.colours import channels
from core.render.image.frame import Frame
from core.render.scene.camera import ARMS_LENGTH, Camera
from core.render.scene.figure import Figure
from core.render.scene.hits import Hits
from core.space.threats import Beam, Threat
from core.world import World

Crosshair = Literal["cross", "dot", "wide", "off"]

CROSSHAIRS = {"cross": ("+", "×"), "dot": ("·", "×"), "wide": ("[   ]", "> × <")}
CROSSHAIR_BACKING = 70  # what is behind it is dimmed to this, so that no wall is too bright
WOUND_TICKS = ticks(1.2)
MOST_BARS = 2
LABEL_ROWS = 4
TOP_ROWS = 2  # kept for the compass and the news
DANGER_RANGE = 6.0  # a warning this near is shown at the edge when its enemy is out of view


def label_enemies(
    frame: Frame,
    world: World,
    camera: Camera,
    hits: Hits,
    figures: list[Figure],
    *,
    states: bool,
    selected: int | None,
) -> None:
    shown = [(figure, figure.enemy) for figure in figures if figure.enemy]
    labelled, signs, labels = set(), [], []
    taken = np.zeros(frame.glyph.shape, np.bool_)
    for figure, enemy in sorted(shown, key=lambda pair: (pair[1].id != selected, pair[0].depth)):
        half = max(1, int(enemy.radius * camera.focal / figure.depth))
        behind = hits.depth[max(0, int(figure.column) - half) : max(0, int(figure.column) + half)]
        if not behind.size or behind.max() < figure.depth - 0.2:
            continue
        labelled.add(enemy.id)
        stack = _signs(world, enemy)
        top = camera.row(figure.drawn_depth, figure.feet + figure.height)
        column, head = camera.cell_column(figure.column), math.floor(camera.cell_row(top)) - 1
        row = min(frame.rows - 1, max(len(stack) + TOP_ROWS, head))
        signs += [(column, row - height, *sign) for height, sign in enumerate(stack)]
        if states:
            label = _state_label(enemy, selected=enemy.id == selected)
            labels.append((column, row - len(stack), *label))
    for column, row, text, *_ in signs if states else ():
        left = max(0, round(column - len(text) / 2))
        taken[max(0, row), left : left + len(text)] = True
    for placed in labels:
        _write_clear_of(taken, frame, *placed)
    for sign in reversed(signs):  # last, and the nearest on top: nothing may hide a warning
        frame.write_centred(*sign)
    for enemy in world.enemies:
        if enemy.alive and enemy.warning:
            _warn_of_danger(frame, world, camera, enemy, unseen=enemy.id not in labelled)


def _write_clear_of(
    taken: NDArray[np.bool_], frame: Frame, column: float, row: int, text: str, fg: int, bg: int
) -> None:
    """On this row or one a little above, or not at all."""
    left = max(0, min(round(column - cell_width(text) / 2), frame.columns - cell_width(text)))
    for raised in range(row, max(-1, row - LABEL_ROWS), -1):
        if not (place := taken[raised, max(0, left - 1) : left + cell_width(text) + 1]).any():
            place[:] = True
            frame.write(left, raised, text, fg, bg)
            return


def _signs(world: World, enemy: Enemy) -> list[tuple[str, int, int]]:
    """From the head upward."""
    signs = []
    posture = posture_of(world, enemy)
    if enemy.warning:
        note = posture.caption if posture.countdown is None else f"{posture.countdown:.1f}"
        signs.append((f" ! {note} " if note else " ! ", colours.AMBER, colours.INK))
    elif posture.caption:
        signs.append((f" {posture.caption} ", colours.CYAN, colours.INK))
    if world.tick - enemy.resisted_at < WOUND_TICKS and enemy.resisted_at > enemy.wounded_at:
        signs.append(("resists", colours.CYAN, colours.INK))
    elif world.tick - enemy.wounded_at < WOUND_TICKS:
        signs.append((str(enemy.hp), colours.YELLOW, colours.INK))
    return signs


def _state_label(enemy: Enemy, *, selected: bool) -> tuple[str, int, int]:
    colour = colours.STATE_COLOURS[enemy.state]
    if selected:
        return f"[#{enemy.id} {enemy.state}: {enemy.task}]", colours.INK, colour
    return f"#{enemy.id} {enemy.state}", colour, colours.INK


def _warn_of_danger(
    frame: Frame, world: World, camera: Camera, enemy: Enemy, *, unseen: bool
) -> None:
    """The floor at the player's feet is out of view, and so is anything behind them."""
    near = world.distance_to_player(enemy) <= DANGER_RANGE
    if not (near or "snipes" in enemy.makeup.manners) or world.player.watching:
        return
    underfoot = any(_covers(threat, camera.at, enemy) for threat in threats_of(world, enemy))
    if underfoot:
        frame.write_centred(frame.columns / 2, frame.rows * 2 // 3, " ! MOVE ! ", colours.AMBER)
    depth, right = camera.locate(enemy.at)
    if enemy.foe is None and not underfoot and world.distance_to_player(enemy) <= ARMS_LENGTH:
        for side in (-5, 6):  # its own sign is at the very top by now, among the messages
            frame.write_centred(frame.columns // 2 + side, frame.rows // 2, " ! ", colours.AMBER)
    aimed = underfoot or (near and enemy.sees and enemy.foe is None)
    if (
        unseen
        and aimed
        and not enemy.buried
        and abs(right) * camera.focal > depth * camera.width / 2
    ):
        column, text = (frame.columns, " ! ▶") if right > 0 else (0, "◀ ! ")
        frame.write_centred(column, frame.rows // 4, text, colours.AMBER)


def _covers(threat: Threat, at: Point, enemy: Enemy) -> bool:
    """For a threat whose maker may not be seen to make it: from underground, or from afar."""
    if isinstance(threat, Beam):
        return distance_to_segment(at, threat.at, threat.end) <= threat.radius + 0.1
    return enemy.buried and math.dist(threat.at, at) <= threat.radius + 0.5


def draw_crosshair(frame: Frame, world: World, style: Crosshair) -> None:
    if style == "off":
        return
    column, row, (plain, on_target) = frame.columns // 2, frame.rows // 2, CROSSHAIRS[style]
    reach = world.player.weapon.reach
    aimed = bool(in_line(world, reach) or keg_in_line(world, reach))
    for offset, glyph in enumerate(on_target if aimed else plain, -(len(plain) // 2)):
        if glyph == " " or not 0 <= column + offset < frame.columns:
            continue
        behind = frame.colour_at(column + offset, row)
        backing = colours.dim(behind, CROSSHAIR_BACKING / max(1, *channels(behind)))
        if aimed:
            backing = colours.dim(colours.RED, 0.8)
        frame.write(column + offset, row, glyph, colours.WHITE, backing)


def draw_boss_bars(frame: Frame, world: World) -> None:
    bosses = [
        enemy
        for enemy in world.enemies
        if enemy.boss
        and enemy.alive
        and posture_of(world, enemy).sunk < 1
        and (enemy.hp < enemy.max_hp or in_players_sight(world, enemy))
    ]
    for row, boss in enumerate(bosses[:MOST_BARS]):
        name, figures = f" {fitted(boss.type.name, 16).rstrip()} ", f" {boss.hp}/{boss.max_hp} "
        width = max(4, min(40, frame.columns - cell_width(name) - len(figures) - 4))
        full = math.ceil(width * boss.hp / boss.max_hp)
        left = (frame.columns - width - cell_width(name) - len(figures)) // 2
        frame.write(left, row, name + " " * width + figures, colours.WHITE)
        frame.write(left + cell_width(name), row, "█" * full + "░" * (width - full), colours.RED)
