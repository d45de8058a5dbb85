"""Every row of the catalog is whole, and comes into the world as the rules describe it."""

import pytest

from core.ai.tasks import TASKS
from core.catalog import CATALOG
from core.catalog.enemy_type import fills_one_cell
from tests.drawn import facing_one, only, run, shoot

# id: name, debut, HP, head, body, idle face, alternate face
DEMONS = {
    "imp": ("imp", 1, 1, 196, 124, "●", "◯"),
    "demon": ("demon", 2, 2, 165, 126, "▼", "▾"),
    "caco": ("cacodemon", 3, 3, 51, 38, "◉", "◎"),
    "baron": ("baron", 4, 4, 46, 34, "Λ", "λ"),
    "cyber": ("cyberdemon", 5, 5, 240, 124, "■", "□"),
    "spectre": ("spectre", 6, 3, 117, 67, "○", "◌"),
    "revenant": ("revenant", 7, 4, 255, 245, "☠", "◔"),
    "archvile": ("archvile", 8, 5, 208, 166, "∺", "≋"),
    "mancubus": ("mancubus", 8, 4, 137, 94, "═", "─"),
    "pinky": ("pinky", 9, 2, 213, 199, "≣", "≡"),
}
PROWL = {"wander": 1, "hunt": 5}
LUNGER = PROWL | {"chase": 10, "lunge": 20}
# id: debut, HP, radius, damage, tasks
MYTHS = {
    "stalker": (11, 3, 0.3, 1, LUNGER),
    "crab": (11, 4, 0.3, 2, LUNGER),
    "bomb": (11, 1, 0.25, 3, PROWL | {"direct_chase": 10}),
    "medusa": (12, 8, 0.3, 2, LUNGER),
    "harpy": (12, 2, 0.3, 1, {"triangle_patrol": 5, "ranged": 10}),
    "giant": (13, 15, 0.7, 3, PROWL | {"direct_chase": 10}),
    "minotaur": (13, 12, 0.45, 2, LUNGER | {"axe": 15}),
    "sleipnir": (14, 30, 0.6, 2, {"rectangle_patrol": 1, "quake": 20}),
    "snake": (15, 40, 0.6, 3, {"burrow": 10}),
}


def test_the_catalog_holds_ten_demons_nine_myths_and_twelve_of_the_legion():
    assert list(CATALOG)[:19] == [*DEMONS, *MYTHS]
    families = [row.family for row in CATALOG.values()]
    assert families == ["demon"] * 10 + ["myth"] * 9 + ["legion"] * 12


@pytest.mark.parametrize("row", CATALOG.values(), ids=CATALOG)
def test_every_row_has_every_required_key(row):
    assert row.name and row.advice and row.hp > 0 and row.radius > 0
    assert all(0 <= colour <= 255 for colour in (row.head, row.body, row.legs))
    assert len(set(row.faces)) == 3 and row.glyphs
    assert all(map(fills_one_cell, (*row.faces, *row.glyphs)))
    assert len(row.sprite) == 4 and len(row.sounds) == 3 and all(row.sounds)
    assert row.tasks or "inert" in row.traits
    assert row.tasks.keys() <= TASKS.keys()
    assert row.attack == "melee" or row.bolt_speed or row.tasks.keys() & {"snipe", "aimed_shot"}


@pytest.mark.parametrize("kind", CATALOG)
def test_every_type_spans_eye_level_so_a_level_shot_hits_it(kind):
    world, foe = facing_one(kind, 2, god=True)
    while foe.buried:
        run(world)
    world.player.at = foe.at[0] - 2, foe.at[1]
    assert only(shoot(world, foe), "enemy_hit")


@pytest.mark.parametrize("kind", ["crab", "medusa"])
def test_children_span_eye_level_too(kind):
    world, parent = facing_one(kind, 5, hp=1)
    shoot(world, parent)
    run(world, 8)
    assert only(shoot(world, world.enemies[1]), "enemy_hit", enemy=1)


@pytest.mark.parametrize("kind", DEMONS)
def test_a_demon_enters_with_its_hp_and_looks(kind):
    _, foe = facing_one(kind, 5)
    row = foe.type
    assert (row.name, row.debut, foe.hp, row.head, row.body, *row.faces[:2]) == DEMONS[kind]
    assert foe.radius == 0.3


def test_a_cyberdemon_is_twice_the_height_of_an_imp():
    assert facing_one("cyber", 5)[1].top == 2 * facing_one("imp", 5)[1].top


@pytest.mark.parametrize("kind", MYTHS)
def test_a_myth_enters_with_its_hp_size_damage_and_tasks(kind):
    _, foe = facing_one(kind, 5)
    assert (foe.type.debut, foe.hp, foe.radius, foe.damage, foe.type.tasks) == MYTHS[kind]
