"""Prompts that name the key for what can be done now. On the first level they teach the rest."""

from app.input.keymap import Keymap
from core.ai.signs import warning_enemies
from core.base.clock import ticks
from core.geometry import EPSILON, bearing, turn_between
from core.play.fixtures import usable_cell
from core.play.goals import exit_obstacle
from core.play.platforms import lift_beside
from core.space import tiles
from core.space.ground import CLIMB
from core.world import World

# An enemy within this angle of straight ahead is taken to be on screen.
IN_VIEW_RADIANS = 0.6
# The warning before a strike is explained until the player has so many kills.
KILLS_TO_LEARN_WARNINGS = 3
# The AI panel is suggested only this early in the level.
PANEL_HINT_TICKS = ticks(60)
# Walking, and then strafing, are taught until the player has covered so many cells.
CELLS_TO_LEARN_WALKING = 2
CELLS_TO_LEARN_STRAFING = 8
_USES = {tiles.SWITCH: "press the switch", tiles.EXIT: "leave"}


def prompt(world: World, keymap: Keymap, *, teaching: bool, has_seen_panel: bool = True) -> str:
    """Return the most pressing prompt, or "" if there is none."""
    cell = usable_cell(world)
    tile = world.grid.tile(cell) if cell else ""
    if tile == tiles.EXIT and (obstacle := exit_obstacle(world)):
        return f"Sealed. {obstacle}"
    if tile in _USES:
        return f"{keymap.caption('use')}: {_USES[tile]}"
    if cell is None and _needs_calling(world):
        return f"{keymap.caption('use')}: call the lift"
    if not teaching:
        return ""
    return (
        _teach_doors(world, keymap, tile)
        or _teach_fighting(world, keymap)
        or _teach_panel(world, keymap, has_seen_panel)
        or _teach_moving(world, keymap)
    )


def _needs_calling(world: World) -> bool:
    """Return whether a lift is beside the player, and too far above or below to step onto."""
    lift = lift_beside(world, world.player)
    return lift is not None and abs(world.platforms[lift].height - world.player.z) > CLIMB + EPSILON


def _teach_doors(world: World, keymap: Keymap, tile: str) -> str:
    if tile == tiles.SECRET:
        return f"This wall is cracked. {keymap.caption('use')}: push it"
    if tile == tiles.DOOR and not world.grid.opened:
        return f"Walk into a door, or press {keymap.caption('use')}"
    return ""


def _teach_fighting(world: World, keymap: Keymap) -> str:
    kills = world.tally.kills
    if kills < KILLS_TO_LEARN_WARNINGS and warning_enemies(world):
        return f"! means it is about to strike. {keymap.caption('back')}: step back"
    if kills:
        return ""
    watchers = [enemy for enemy in world.enemies if enemy.sees and enemy.foe is None]
    if not watchers:
        return ""
    nearest = min(watchers, key=world.distance_to_player)
    turn = turn_between(world.player.angle, bearing(world.player.at, nearest.at))
    if abs(turn) > IN_VIEW_RADIANS:
        action = "turn-right" if turn > 0 else "turn-left"
        return f"An enemy is near. {keymap.caption(action)}: turn to it"
    return f"{keymap.caption('fire')}: fire when the + turns to ×"


def _teach_panel(world: World, keymap: Keymap, has_seen_panel: bool) -> str:
    if world.tally.kills and world.tick < PANEL_HINT_TICKS and not has_seen_panel:
        return f"{keymap.caption('ai-panel')}: see what the monsters are thinking"
    return ""


def _teach_moving(world: World, keymap: Keymap) -> str:
    walked = world.player.walked
    if walked < CELLS_TO_LEARN_WALKING:
        walking = keymap.caption("forward", "back", joint=" ")
        turning = keymap.caption("turn-left", "turn-right", joint=" ")
        return f"{walking}: walk   {turning}: turn"
    if walked < CELLS_TO_LEARN_STRAFING:
        strafing = keymap.caption("strafe-left", "strafe-right", joint=" ")
        return f"{strafing}: strafe   Follow the arrow at the top"
    return ""
