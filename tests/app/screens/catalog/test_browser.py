import pytest

from app.play.places import Catalog
from app.screens.catalog.browser import CatalogScreen
from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from core.catalog.difficulty import DIFFICULTIES
from core.history.snapshot import take_snapshot
from levels.campaign import LAST_LEVEL, campaign_level
from levels.campaign.bosses import BOSS_LEVELS
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, hall
from widgets.catalog.inspector import pose_at
from widgets.catalog.sheet import sheet, title
from widgets.catalog.stats import Conditions


def browsing(size=(160, 45), first=None):
    return showing(Catalog(CATALOG, first=first), size)


def listed(game):
    return [kind.id for kind in game.screen.listed]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_inspector_follows_the_list(size):
    async with browsing(size) as game:
        assert listed(game) == sorted(CATALOG, key=lambda name: CATALOG[name].debut)
        await game.press(*["down"] * listed(game).index("caco"))
        wanted = [
            "cacodemon",
            "debut level 3",
            "resists  fire",
            "windup 0.60 s",
            "incinerator never",
        ]
        wanted += ["It makes you keep moving sideways.", "Use the chaingun"]
        wanted += ["pistol 3", "20 Throw", "drifts slowly", "◉", "Enter fight it"]
        assert [text for text in wanted if text not in game.text] == []
        assert game.screen.inspector.portrait.frame.pixels.any()
        await game.pilot.click(game.screen.options, (3, 18))
        await game.wait()
        assert game.screen.inspector.kind.id == listed(game)[18]


async def test_search_takes_any_letters_and_escape_clears_it():
    async with browsing() as game:
        await game.press("/", *"fsd")
        await game.press("enter", "enter")
        assert (listed(game), "imp" in game.text) == ([], False)
        await game.press("/", "escape", "/", *"split", "enter")
        assert listed(game) == ["crab", "medusa"]


async def test_filter_and_sort_by_key_and_by_click():
    async with browsing() as game:
        await game.press("f", "f")
        assert len(listed(game)) == 9
        await game.click("by debut")
        assert listed(game)[:3] == ["snake", "sleipnir", "giant"]


async def test_the_figures_follow_depth_and_difficulty():
    async with browsing(first="cyber") as game:
        await game.press("d", *"+" * 7)
        assert all(
            text in game.text
            for text in ("pistol 7", "shotgun 1", "cooldown 1.45 s", "windup 0.80 s")
        )


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_two_types_compare_side_by_side(size):
    async with browsing(size) as game:
        await game.press("c", "down")
        left, right = game.screen.rival, game.screen.inspector
        assert (left.kind.id, right.kind.id) == ("imp", listed(game)[2])
        assert 0 < left.region.right <= right.region.x


def test_the_portrait_turns_and_shows_every_pose():
    show = [pose_at(CATALOG["imp"], tenth / 10)[0] for tenth in range(100)]
    assert len({monster.rotation for monster in show[:25]}) == 1  # time to recognise it
    assert {monster.rotation for monster in show} == set(range(8))
    assert {monster.pose for monster in show} == {"walk", "windup", "strike", "pain", "death"}


async def test_a_practice_fight_leaves_the_run_alone_and_knows_a_levels_own_types(home):
    level = drawn_level(hall(), types={"ember": {"base": "caco", "hp": 9}})
    async with playing(level) as game:
        world = game.world
        before, saved = take_snapshot(world), next((home / "saves").iterdir()).read_bytes()
        await game.press("f2", "/", *"ember", "enter", "enter", ticks=10)
        await game.press("space", "f5", ticks=10)
        assert "Ember #0" in game.text
        await game.press("escape")
        await game.choose("Back to the catalog")
        assert isinstance(game.screen, CatalogScreen)
        assert take_snapshot(world) == before
        assert [path.read_bytes() for path in (home / "saves").iterdir()] == [saved]


async def test_in_a_level_it_opens_at_the_enemy_aimed_at_with_the_levels_figures():
    enemies = [
        {"type": "demon", "at": [7.5, 0.5], "hp": 20, "state": "dormant"},
        {"type": "demon", "at": [9.5, 0.5], "hp": 12, "state": "dormant"},
        {"type": "demon", "at": [8.5, 0.5], "hp": 99, "on": ["hard"]},
    ]
    async with playing(drawn_level("@..........", enemies=enemies), size=(160, 45)) as game:
        await game.press("f2")
        wanted = ["This level gives it 12 to 20 HP", "12-20 ━", "pistol 12-20", "Use the shotgun."]
        assert [text for text in wanted if text not in game.text] == []


async def test_outside_its_level_it_says_how_much_stronger_a_boss_is():
    async with browsing((80, 24), first="sleipnir") as game:
        assert "Level 14's boss is stronger: 380 HP, not 30." in game.text


def test_every_boss_that_is_a_type_of_the_catalog_is_listed():
    found = {
        group.type: number
        for number in range(1, LAST_LEVEL + 1)
        for group in campaign_level(number).enemies
        if group.boss and group.type in CATALOG
    }
    assert found == BOSS_LEVELS


def text_of(lines):
    return " ".join(" ".join("".join(span.text for span in line) for line in lines).split())


def test_a_sheet_speaks_in_the_ai_panels_words():
    level = campaign_level(10)
    conditions = Conditions(DIFFICULTIES["normal"], 10, level.chase, level.arsenal())
    roster = level.types.values()
    texts = {
        kind.id: text_of(sheet(kind, roster, conditions, BUILT_IN.tasks, 56)) for kind in roster
    }
    assert [name for name, text in texts.items() if "_" in text] == []
    assert "but only while its health is above 31% and below 71%" in texts["cyber"]


@pytest.mark.parametrize(
    ("width", "shown"),
    [(40, "legion, debut level 1"), (30, "legion, level 1"), (27, "legion"), (12, "soul stone")],
)
def test_a_heading_leaves_out_whole_words_that_do_not_fit(width, shown):
    assert text_of([title(CATALOG["soul_stone"], width)]).endswith(shown)


async def test_both_bars_are_whole_at_their_longest():
    level = campaign_level(18)
    async with showing(Catalog(level.types, "nightmare", level), (80, 24)) as game:
        await game.press("c", "-", *"s" * 6)
        assert "S by cooldown  D nightmare  - pace of level 17  +" in game.text
        assert "Enter fight it  Esc back" in game.text
