import math

import pytest

from app.input.controls import Controls
from app.input.keymap import ACTIONS, LAYOUTS, PLAY_ACTIONS, Keymap
from app.input.repeat_timing import RepeatTiming
from app.model.settings import Settings
from app.terminal.decoder import Decoder
from app.terminal.reports import Key, Mouse
from core.command import IDLE
from core.player import Kit

KIT = Kit()


def held(action, start, end, delay=0.66):
    """What a terminal without releases sends for a key held from start to end."""
    repeats = [start + delay + 0.04 * n for n in range(999)]
    return [(at, action) for at in (start, *repeats) if at <= end]


def play(presses, seconds, timing=None, **settings):
    controls = Controls(Settings(**settings), timing or RepeatTiming())
    waiting, commands = sorted(presses), []
    for tick in range(round(seconds * 60)):
        while waiting and waiting[0][0] <= tick / 60:
            at, action = waiting.pop(0)
            controls.press(Key(action), action, at)
        commands.append(controls.command(tick / 60, KIT))
    return commands


def last_walk(commands):
    return max(tick for tick, command in enumerate(commands) if command.forward) / 60


def degrees(commands):
    return math.degrees(sum(command.turn for command in commands) * 2 / 60)


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66])
def test_a_held_walk_never_slows_as_it_starts_and_stops_promptly(delay):
    commands = play(held("forward", 0, 2, delay), 3)
    speeds = [command.forward for command in commands[:118]]
    assert speeds == sorted(speeds)
    assert (speeds[0] > 0.4, speeds[-1]) == (True, 1)
    assert last_walk(commands) < 2.15


def test_a_short_repeat_delay_is_learnt_and_shortens_a_tap():
    timing = RepeatTiming()
    play(held("forward", 0, 1, delay=0.25), 2, timing)
    assert last_walk(play([(0, "back")], 2, timing)) < 0.35


@pytest.mark.parametrize("other", ["turn-right", "fire"])
def test_a_walk_goes_on_while_another_key_silences_it(other):
    commands = play(held("forward", 0, 1) + held(other, 1.02, 4), 6)
    assert all(command.forward == 1 for command in commands[45:240])
    assert last_walk(commands) < 5


def test_a_step_is_carried_by_a_held_turn_but_not_by_taps_to_aim():
    assert last_walk(play([(0, "forward"), *held("turn-left", 0.3, 3)], 5)) > 3
    assert (
        last_walk(play([(0, "forward"), *((n * 0.3, "turn-left") for n in range(1, 10))], 5)) < 1.2
    )


def test_a_latched_walk_goes_on_until_the_opposite_key_and_does_not_reverse():
    commands = play([*held("forward", 0, 1), (1.02, "turn-left"), (5, "back")], 7, walk="latch")
    assert last_walk(commands) == pytest.approx(5, abs=0.02)
    assert min(command.forward for command in commands) == 0


def test_a_tap_turns_four_degrees_and_quick_taps_turn_further():
    assert degrees(play([(0, "turn-right")], 2)) == pytest.approx(4)
    assert degrees(play([(n, "turn-left") for n in range(3)], 4)) == pytest.approx(-12)
    assert degrees(play([(n / 5, "turn-right") for n in range(3)], 2)) == pytest.approx(20)


def test_with_releases_keys_act_together_and_stop_on_the_next_tick():
    controls = Controls(Settings(), RepeatTiming())
    actions = ("forward", "strafe-left", "turn-right", "fire")
    for action in actions:
        controls.press(Key(action, lasting=True), action, 0)
    command = [controls.command(0, KIT) for _ in range(200)][-1]
    assert (command.forward, command.strafe, command.turn, command.fire) == (1, -1, 1, True)
    for action in actions:
        controls.release(Key(action, "release"))
    assert controls.command(0, KIT) == IDLE


def test_a_tap_between_two_ticks_still_counts():
    controls = Controls(Settings(), RepeatTiming())
    controls.press(Key("space", lasting=True), "fire", 0)
    controls.release(Key("space", "release"))
    assert [controls.command(0, KIT).fire for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("look", "sensitivity", "turned"), [(False, 1, 0), (True, 1, 20.6), (True, 2, 41.3)]
)
def test_mouse_look_is_optional_and_scaled(look, sensitivity, turned):
    settings = Settings(mouse_look=look, mouse_sensitivity=sensitivity)
    controls = Controls(settings, RepeatTiming())
    for x in (50, 60):
        controls.mouse(Mouse("move", x, 5), 100)
    assert degrees([controls.command(0, KIT) for _ in range(60)]) == pytest.approx(turned, abs=0.2)


def test_a_click_fires_and_the_wheel_goes_through_the_weapons_owned():
    controls, kit = Controls(Settings(), RepeatTiming()), Kit()
    kit.take_weapon("rocket")
    for kind in ("down", "up", "wheel-down"):
        controls.mouse(Mouse(kind, 9, 9, 1), 80)
    command = controls.command(0, kit)
    assert (command.fire, command.weapon) == (True, 1)


@pytest.mark.parametrize(
    ("layout", "keys"), [("azerty", "zqsd"), ("dvorak", ",aoe"), ("colemak", "wars")]
)
def test_presets_keep_the_keys_in_the_same_places(layout, keys):
    actions = [Keymap(layout, {}).action_for(Key(key)) for key in keys]
    assert actions == ["forward", "strafe-left", "back", "strafe-right"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_preset_gives_a_key_two_meanings(layout):
    keymap = Keymap(layout, {})
    assert all(keymap.action_for(Key(key)) == name for name in ACTIONS for key in keymap.keys[name])


def test_a_rebound_key_leaves_its_old_action():
    keymap = Keymap("qwerty", {"fire": ["w"]})
    assert (keymap.action_for(Key("w")), keymap.action_for(Key("space"))) == ("fire", None)
    assert keymap.keys["forward"] == ["up"]


def test_a_plain_key_is_not_held_for_ever_because_another_reported_its_release():
    controls, keymap = Controls(Settings(), RepeatTiming()), Keymap("qwerty", {})
    for key in Decoder().feed(b"\x1b[13;28;13;1;0;1_\x1b[13;28;13;0;0;1_w"):
        if (action := keymap.action_for(key)) in PLAY_ACTIONS:
            controls.press(key, action, 0)
    assert [controls.command(now, KIT).forward > 0 for now in (0, 2)] == [True, False]


def test_long_key_names_are_kept_apart_in_a_caption():
    walking = ("forward", "strafe-left", "back", "strafe-right")
    assert Keymap("qwerty", {}).caption(*walking) == "WASD"
    assert Keymap("qwerty", {"forward": ["space"]}).caption(*walking) == "Space A S D"


def test_a_key_bound_by_its_place_in_an_older_version_still_works():
    (key,) = Decoder().feed(b"\x1b[246::59;;246u")
    assert Keymap("qwerty", {"fire": [";"]}).action_for(key) == "fire"


def test_the_turning_speed_scales_a_held_key():
    controls = Controls(Settings(turn_speed=150), RepeatTiming())
    controls.press(Key("right", lasting=True), "turn-right", 0)
    turns = [controls.command(tick / 60, Kit()).turn for tick in range(60)]
    assert turns[-1] == 1.5
