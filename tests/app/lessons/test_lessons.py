"""Each lesson is passed by doing what it says, and not by doing nothing or by missing its point."""

import pytest

from app.input.keymap import Keymap
from app.lessons import attempt as attempts
from app.lessons.course import LESSONS
from app.screens.lessons.card import with_keys
from core.ai.why import why_not_seeing
from core.ai.words.sentence import says
from core.base.text import wrap
from core.bot.guide import objective_at
from core.command import IDLE, Command, Spawn, ToggleCloak, ToggleGod
from tests.app.lessons.learner import (
    FIRE,
    SOLUTIONS,
    face,
    noise_at,
    played,
    run_step,
    tune,
    walk,
)

BY_NAME = {lesson.name: lesson for lesson in LESSONS}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=BY_NAME)


def after(name, moves_made, *moves):
    """Return an attempt that began with so many of the right moves, and went on with these."""
    return played(BY_NAME[name], [*SOLUTIONS[name][:moves_made], *moves])


def shoot_it(attempt):
    yield from face(attempt, attempt.world.enemies[0].at)
    yield from [FIRE] * 600


@each_lesson
def test_doing_what_it_says_passes(lesson):
    attempt = played(lesson, SOLUTIONS[lesson.name])
    assert (attempt.status, attempt.failure) == ("passed", "")
    assert lesson.name == "boss" or attempt.world.tally.damage_taken == 0


@each_lesson
def test_doing_nothing_fails(lesson, monkeypatch):
    monkeypatch.setattr(attempts, "STEP_SECONDS", 15)
    attempt = played(lesson, [])
    if attempt.is_tuning:
        # Tuning waits for ever, and no key but the form's gets past it.
        index = attempt.index
        run_step(attempt)
        attempt.judge()
        assert (attempt.status, attempt.index) == ("waiting", index)
    else:
        run_step(attempt)
        assert attempt.status == "failed"


@pytest.mark.parametrize(
    ("name", "moves_made", "move", "why"),
    [
        ("sight", 0, shoot_it, "You shot it"),
        ("sight", 0, lambda a: walk(a, (16, 5.5)), "It saw you"),
        ("noise", 0, shoot_it, "You shot it"),
        ("noise", 0, lambda a: walk(a, (4.5, 10.5), (9.5, 10.5), (10.5, 7.5)), "It saw you"),
        ("noise", 1, lambda a: [FIRE], "outside the store"),
        ("noise", 1, lambda a: noise_at(a, (3.5, 11)), "outside the store"),
        ("chase", 1, shoot_it, "You shot it"),
        ("chase", 1, lambda a: [], "It caught you"),
        ("chase", 2, lambda a: [], "It caught you"),
        ("flinch", 2, lambda a: [FIRE] * 600, "and threw"),
        ("flinch", 4, lambda a: [], "and threw"),
        ("flinch", 4, lambda a: [Command(weapon=1)] + [FIRE] * 600, "and threw"),
        ("routes", 0, shoot_it, "You shot it"),
        ("routes", 0, lambda a: walk(a, (4, 8.6), (11, 8.6)), "a clear run"),
        ("routes", 1, {"routes": "true", "speed": "5"}, "more than its routes"),
        ("priorities", 0, {"tasks__attack": "", "tasks__demon_chase": ""}, "removed a task"),
        ("priorities", 0, {"tasks__flee": "25", "damage": "5"}, "more than its priorities"),
        ("doorway", 0, shoot_it, "You shot it"),
        ("doorway", 1, {"speed": "0"}, "more than their size"),
        ("doorway", 1, {"radius": "1"}, "their own barn"),
        ("doorway", 2, lambda a: [], "They reached you"),
        ("boss", 0, {"hp": "1"}, "Leave its health"),
        ("boss", 0, {"damage": "0"}, "without a scratch"),
        ("boss", 0, {"damage": "5"}, "died again"),
        ("boss", 0, {"range": "0", "speed": "0"}, "without a scratch"),
    ],
)
def test_missing_the_point_fails_and_says_why(name, moves_made, move, why):
    attempt = after(name, moves_made, move)
    assert attempt.status == "failed"
    assert why in attempt.failure


@pytest.mark.parametrize("change", [{"damage": "2"}, {"windup": "1.5"}, {"cooldown": "2"}])
def test_each_change_that_the_boss_lesson_suggests_can_pass_it(change):
    assert after("boss", 0, change).status == "passed"


@pytest.mark.parametrize(
    ("name", "index", "words"),
    [
        ("sight", 3, "is in the way"),
        ("sight", 5, "to each side"),
        ("noise", 3, "where it heard a noise"),
        ("chase", 3, "where it last saw you"),
        ("flinch", 4, "Flinching"),
        ("routes", 2, "cannot plan a way round"),
        ("doorway", 1, "giving way"),
    ],
)
def test_the_panel_says_what_the_step_says_that_it_does(name, index, words):
    attempt = played(BY_NAME[name], SOLUTIONS[name], stop_at=index)
    world = attempt.world
    enemy = attempt.step.about(world) if attempt.step.about else world.enemies[0]
    assert words in says(world, enemy)


@pytest.mark.parametrize(
    ("index", "way", "reason"),
    [
        (3, [(4.6, 2.0), (5.0, 1.3), (11.5, 1.3)], "wall at"),
        (5, [(13.0, 1.8), (14.7, 3.4), (14.7, 4.3), (16.5, 4.5)], "out of view"),
    ],
)
def test_the_first_lesson_agrees_with_the_panel_along_the_outer_wall(index, way, reason):
    moves = [*SOLUTIONS["sight"][: (index - 3) // 2], lambda attempt: walk(attempt, *way)]
    attempt = played(BY_NAME["sight"], moves, stop_at=index)
    assert attempt.index == index
    assert why_not_seeing(attempt.world, attempt.world.enemies[0]).startswith(reason)


@each_lesson
def test_the_subject_is_tall_enough_to_find_in_a_small_view(lesson):
    world = attempts.Attempt(lesson).world
    subject = world.enemies[0]
    assert subject.type.height / world.distance_to_player(subject) > 0.14


@pytest.mark.parametrize("across", [8.4, 9.0, 9.6])
def test_the_arrow_leads_on_round_the_tomb_and_not_back_to_the_worm(across):
    moves = [lambda a: walk(a, (9.0, 8.5)), lambda a: walk(a, (across, 8.0), (across, 2.0))]
    attempt = played(BY_NAME["chase"], moves, stop_at=4)
    goal = objective_at(attempt.world, "", attempt.step.mark)
    assert goal.via[1] < attempt.world.player.at[1]


def test_time_stands_still_until_a_step_has_been_read():
    attempt = played(BY_NAME["chase"], SOLUTIONS["chase"], stop_at=1)
    tick = attempt.world.tick
    attempt.play(Command(forward=1))
    attempt.go_on()
    attempt.play(IDLE)
    assert (attempt.index, attempt.world.tick) == (2, tick)


@pytest.mark.parametrize("order", [ToggleCloak(), ToggleGod(), Spawn("imp")])
def test_the_debuggers_orders_do_nothing(order):
    attempt = after("sight", 0)
    attempt.go_on()
    assert attempt.play(Command(stage=order)) == []


def test_a_retry_goes_back_only_to_the_start_of_the_step():
    attempt = after("chase", 1, lambda a: [])
    attempt.go_on()
    assert (attempt.status, attempt.index, attempt.world.player.kit.hp) == ("waiting", 2, 10)
    run_step(attempt, SOLUTIONS["chase"][1](attempt))
    assert attempt.index == 3


def test_a_retry_takes_back_tuning_that_missed_the_point():
    attempt = after("boss", 0, {"hp": "1"})
    attempt.go_on()
    assert attempt.is_tuning
    assert attempt.world.tuned == {}


def test_a_lost_fight_goes_back_to_the_tuning_and_keeps_it():
    attempt = after("boss", 0, {"damage": "3"})
    attempt.go_on()
    assert attempt.is_tuning
    assert attempt.world.enemies[0].damage == 3
    tune(attempt, damage="2")
    run_step(attempt)
    assert attempt.status == "passed"


def test_rewinding_is_only_for_looking():
    attempt = after("chase", 1)
    tick = attempt.world.tick
    attempt.seek(0)
    attempt.go_on()
    attempt.play(IDLE)
    assert attempt.world.tick == tick + 1


@each_lesson
def test_every_text_fits_two_lines_of_the_smallest_window(lesson):
    keymap = Keymap("qwerty", {})
    mistakes = [*lesson.mistakes, *(one for step in lesson.steps for one in step.mistakes)]
    texts = [lesson.idea, lesson.if_mistuned]
    texts += [step.text for step in lesson.steps] + [mistake.why for mistake in mistakes]
    assert [text for text in texts if len(wrap(with_keys(text, keymap), 78)) > 2] == []


def test_the_learner_is_told_on_reaching_the_hiding_place():
    attempt = after("chase", 2)
    assert attempt.step.progress(attempt.scene) == ""
    attempt.world.player.at = attempt.step.mark
    assert attempt.step.progress(attempt.scene) == "Stop, and wait here"
