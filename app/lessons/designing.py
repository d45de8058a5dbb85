"""The last four lessons are won by tuning an enemy, and teach how one is designed."""

import math
from dataclasses import fields, replace

from app.lessons.lesson import Lesson, Mistake, Scene, Step
from app.lessons.mistakes import HURT, SHOT_IT
from core.base.clock import ticks
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.world import World

CLOSE_CELLS = 2.5  # An enemy this near has all but reached the learner, and has not yet struck.
IN_PLAIN_VIEW_CELLS = 5.0  # The champion is let come this near before time stops.
DOORWAY_RADIUS = 0.5  # A body of a greater radius cannot pass a doorway that is one cell wide.
BARN_RADIUS = 0.7  # The bulls have room in the barn to grow to this radius.
SHUT_OUT_SECONDS = 8  # In this time, a herd that fitted the doorway would have come through it.
FALLING_TICKS = ticks(0.7)  # Time runs on this long after the boss dies, to show it fall.


def _distance(scene: Scene) -> float:
    return math.dist(scene.subject.at, scene.learner.at)


def _is_trapped(scene: Scene) -> bool:
    crab = scene.subject
    is_behind_the_bars = scene.is_in("outside", scene.learner)
    is_stuck = crab.state is State.AWARE and crab.journey.routing
    return is_behind_the_bars and is_stuck and scene.is_in("trap", crab)


def _has_come_round(scene: Scene) -> bool:
    return scene.is_in("outside", scene.subject) and _distance(scene) <= CLOSE_CELLS


ROUTES = Lesson(
    name="routes",
    title="Trap it, then give it routes",
    goal="Trap it, then free it",
    idea="Steering looks one step ahead, so any dead end traps it. Pathfinding searches the map "
    "first, and will walk away from a goal in order to reach it.",
    mistakes=(
        SHOT_IT,
        replace(HURT, why="It had a clear run at you. Keep the closed end of the pen between you."),
    ),
    tunable=("routes",),
    if_mistuned="You changed more than its routes. Leave the rest, to see what routes alone do.",
    steps=(
        Step(
            "read",
            "This crab only steers: it heads straight for you, and sidesteps what it bumps into. "
            "The pen ahead is open at the crab's end.",
            part="summary",
        ),
        Step(
            "act",
            "Trap it. Walk with {forward} right up to the bars in front of you, so that the pen "
            "lies between you and the crab. Then wait for it.",
            _is_trapped,
            part="summary",
            mark=(5.5, 5.5),
        ),
        Step(
            "read",
            "It is stuck. The way out is behind it, but every step that way leads further from "
            "you, so it never takes one.",
            part="summary",
            page="route",
        ),
        Step(
            "tune",
            "Now change its mind. Press {tune} to open its tuning form, and let it plan routes.",
            lambda scene: scene.subject.type.routes,
            knob="routes",
            advice="Turn Plans routes to yes with the right arrow. Then press Esc.",
            page="route",
        ),
        Step(
            "watch",
            "Now it searches the map for a way to you. Watch the Route page, and turn with "
            "{turn-left} {turn-right} to follow it.",
            _has_come_round,
            part="details",
            page="route",
        ),
    ),
)


def _has_other_tasks(scene: Scene) -> bool:
    kind = scene.subject.type
    return kind.tasks.keys() != scene.world.level.types[kind.id].tasks.keys()


def _flees_first(scene: Scene) -> bool:
    return scene.subject.type.task_order[0] == "flee"


def _priority_to_beat(scene: Scene) -> str:
    tasks = scene.subject.type.tasks
    highest = max((tasks[key] for key in tasks if key != "flee"), default=0)
    return f"Run away is {tasks.get('flee', 0)}, and must be over {highest}"


TASKS_CHANGED = Mistake(
    _has_other_tasks,
    "You added or removed a task. Leave it the same four, and change only their order.",
)

PRIORITIES = Lesson(
    name="priorities",
    title="Make a coward",
    goal="Make it run and hide",
    idea="A monster does the highest task that it can. The same tasks in another order are "
    "another character, with no new code.",
    mistakes=(HURT,),
    tunable=("tasks",),
    if_mistuned="You changed more than its priorities. Their order alone can make a coward.",
    steps=(
        Step(
            "watch",
            "The Tasks page lists all that this champion can do. ▶ marks what it is doing now. "
            "Let it come, and watch the list.",
            lambda scene: _distance(scene) <= IN_PLAIN_VIEW_CELLS,
            part="details",
        ),
        Step(
            "read",
            "Each task has a number, its priority, and the highest that can run wins. Strike is "
            "highest, but ✗ says that it must wait, so Chase runs.",
            part="details",
        ),
        Step(
            "read",
            "Now look at Run away. ✓ says that it could run this very moment. It never does, only "
            "because Chase has a higher number.",
            part="details",
        ),
        Step(
            "tune",
            "Now make a coward of it. Press {tune} to open its tuning form, and give Run away the "
            "highest number of all.",
            _flees_first,
            knob="tasks.flee",
            advice="Raise Run away with the right arrow until it is the highest. Then press Esc.",
            mistakes=(TASKS_CHANGED,),
            part="details",
            progress=_priority_to_beat,
        ),
        Step(
            "watch",
            "It has the same body, senses and tasks as before. Watch what it does with them now.",
            lambda scene: scene.subject.task == "flee" and scene.subject.phase == "hiding",
            part="summary",
        ),
    ),
)


def _is_jammed(scene: Scene) -> bool:
    is_one_giving_way = any(enemy.journey.retreat for enemy in scene.world.enemies)
    return is_one_giving_way and scene.is_in("yard", scene.learner)


def _one_giving_way(world: World) -> Enemy:
    yielding = (enemy for enemy in world.enemies if enemy.journey.retreat)
    return next(yielding, world.enemies[0])


def _is_shut_out(scene: Scene) -> bool:
    return scene.is_in("yard", scene.learner) and scene.seconds >= SHUT_OUT_SECONDS


def _seconds_to_shut_out(scene: Scene) -> str:
    if not scene.is_in("yard", scene.learner):
        return "Back out into the yard"
    return f"{math.ceil(SHUT_OUT_SECONDS - scene.seconds)} s to go"


def _radius_to_beat(scene: Scene) -> str:
    return f"Radius is {scene.subject.type.radius:g}, and must be over {DOORWAY_RADIUS}"


TOO_WIDE = Mistake(
    lambda scene: scene.subject.type.radius > BARN_RADIUS,
    f"At that size they would not fit in their own barn. Keep it to {BARN_RADIUS} or less.",
)

DOORWAY = Lesson(
    name="doorway",
    title="Jam a doorway",
    goal="Jam the doorway",
    idea="Monsters have bodies, and each plans for its own. A narrow place turns a crowd into a "
    "queue, and shuts out whatever is wider.",
    mistakes=(
        SHOT_IT,
        replace(HURT, why="They reached you. Back straight out with {back}, well into the yard."),
    ),
    tunable=("radius",),
    if_mistuned="You changed more than their size. Leave the rest, to see what size alone does.",
    steps=(
        Step(
            "act",
            "Five bulls are after you, and a narrow doorway is right behind you. Do not turn: back "
            "out with {back} past the two torches, and wait.",
            _is_jammed,
            part="details",
            page="enemies",
            mark=(3.5, 4.5),
        ),
        Step(
            "read",
            "They have jammed. Each took its own shortest way, and all those ways meet at the "
            "door. This one is stuck, so it backs off to let another by.",
            part="summary",
            page="route",
            about=_one_giving_way,
        ),
        Step(
            "watch",
            "Giving way is a simple rule, but it clears a jam in the end. Watch the first one "
            "squeeze through.",
            lambda scene: any(scene.is_in("yard", enemy) for enemy in scene.world.enemies),
            part="summary",
            page="route",
            about=_one_giving_way,
        ),
        Step(
            "tune",
            "They are back in the barn. Now jam it for good: press {tune} to open their tuning "
            "form, and make them wider than the doorway.",
            lambda scene: scene.subject.type.radius > DOORWAY_RADIUS,
            mistakes=(TOO_WIDE,),
            knob="radius",
            advice=f"Raise Radius over {DOORWAY_RADIUS} with the right arrow. Then press Esc.",
            progress=_radius_to_beat,
            page="route",
            restarts=True,
        ),
        Step(
            "act",
            "Each bull is now wider than the doorway. Back out with {back} again, and read on the "
            "Route page what its search finds.",
            _is_shut_out,
            part="details",
            page="route",
            mark=(3.5, 4.5),
            progress=_seconds_to_shut_out,
            restarts=True,
        ),
    ),
)


def _is_won(scene: Scene) -> bool:
    boss = scene.subject
    has_fallen = scene.world.tick - boss.died_at >= FALLING_TICKS
    return not boss.alive and (has_fallen or scene.world.outcome == "exit")


BOSS = Lesson(
    name="boss",
    title="Tune a boss until the bot wins",
    goal="A win, but not a free one",
    idea="Difficulty is a handful of numbers. Designers find them as you just did: change one, "
    "run the same fight again, and look for a win that costs something.",
    tunable=tuple(field.name for field in fields(EnemyType) if field.name != "hp"),
    if_mistuned="Leave its health alone. Less would only make the fight shorter, and no fairer.",
    steps=(
        Step(
            "bot",
            "Now you are the designer, and a bot plays in your place, with a person's slow "
            "reactions. Watch it fight your boss.",
            lambda scene: scene.world.outcome == "dead",
            part="summary",
        ),
        Step(
            "read",
            "The bot is dead. Each ! on the timeline below is a hit that the bot took. Make a "
            "fight that it wins, though not without a scratch.",
            part="timeline",
        ),
        Step(
            "tune",
            "Press {tune} to open the boss's tuning form, and weaken it. You may change anything "
            "but its health.",
            lambda scene: scene.happened("staged"),
            knob="damage",
            advice="Try less Damage, or a longer Wind-up or Cooldown. Then press Esc.",
            restarts=True,
        ),
        Step(
            "bot",
            "The same bot now fights the same fight, against your boss. It must win, and be hurt "
            "at least once.",
            _is_won,
            mistakes=(
                Mistake(
                    lambda scene: scene.world.outcome == "dead",
                    "The bot died again, so the boss is still too strong. Your changes are kept: "
                    "go further.",
                ),
                Mistake(
                    lambda scene: _is_won(scene) and not scene.world.tally.damage_taken,
                    "The bot won without a scratch, and that is no boss. Your changes are kept: "
                    "give it back some strength.",
                ),
            ),
            part="timeline",
            restarts=True,
        ),
    ),
)
