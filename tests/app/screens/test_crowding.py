"""Nothing covers the logo, and no two texts run together, however long they are."""

import re
from dataclasses import replace

import numpy as np
import pytest

from app.model.run import new_run
from app.play.places import Catalog, Title
from app.storage.saves import write_autosave, write_quick_save
from app.storage.scores import record_score
from core.base.text import cell_width, elided
from core.bot.rank import Summary
from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS
from core.render.image.frame import Frame, Raster
from core.render.overlay.backdrops import stamp_logo
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, enemy, hall


@pytest.mark.parametrize("columns, rows", [(40, 12), (80, 24), (120, 40), (160, 45), (250, 70)])
@pytest.mark.parametrize("as_text", [False, True])
def test_the_logo_keeps_to_the_free_rows(columns, rows, as_text):
    raster = Raster.of(columns, rows, across=2, down=3)
    for free_rows in range(rows):
        frame = Frame.over(np.zeros((raster.height, raster.width), np.uint32), raster)
        fitted = stamp_logo(frame, free_rows=free_rows, as_text=as_text)
        assert fitted == (free_rows >= 4) == (frame.pixels.any() or frame.glyph.any())
        assert not frame.pixels[3 * free_rows :].any()
        assert not frame.glyph[free_rows:].any()


async def test_the_title_menu_never_covers_the_game_s_name():
    level = drawn_level(hall())
    run = new_run("custom", level)
    write_autosave(run, run.begin(level))
    write_quick_save(run, run.begin(level))
    async with showing(Title(), graphics="glyphs") as game:
        assert "HELLCAST" not in game.lines[game.screen.box.region.y]  # The logo has room.
        game.screen.announce("This terminal can show real pixels: press F4")
        for size, logo_width in [((80, 26), 38), ((40, 12), None), ((120, 40), 114)]:
            await game.pilot.resize_terminal(*size)
            await game.wait()
            await game.wait()
            box = game.screen.box.region
            if logo_width is None:
                assert "HELLCAST" in game.lines[box.y]
                continue
            # The feet of the two Ls are the last row of the logo, and the only one like it.
            dot = "█" * (logo_width // 38)
            feet = f"{dot * 4} +{dot * 4} +{dot * 4} +{dot * 3} "
            assert re.search(feet, "\n".join(game.lines[: box.y]))
            assert "HELLCAST" not in game.lines[box.y]


@pytest.mark.parametrize("size", [(120, 30), (120, 40)])
async def test_the_side_panel_gives_each_figure_once_and_keeps_its_words_apart(size):
    async with playing(drawn_level(hall(), weapons=list(WEAPONS)), size) as game:
        panels = game.screen.panels
        assert game.text.count("rocket") == 1
        assert game.text.count("HP") == 1
        assert game.text.count("♥") == 5
        assert game.text.count("loaded") == 1

        world = game.world
        world.difficulty_name = "nightmare"
        world.tally.kills = 1234
        world.tick = 100 * 60 * 60
        for weapon in WEAPONS.values():
            if not weapon.magazine:
                continue
            world.player.kit.in_hand = weapon.name
            world.player.start("reload", weapon.reload)
            game.screen.redraw()
            game.screen.draw()
            lines = panels.hp_panel.text.split("\n")
            assert "reloading ╌" in panels.hp_panel.text
            assert max(map(cell_width, lines)) <= panels.hp_panel.size.width
            assert len(lines) == panels.hp_panel.size.height


async def test_the_catalog_keeps_long_names_and_large_figures_apart():
    slow = replace(CATALOG["imp"], name="a most unhurried imp", cooldown=30.0, windup=30.0)
    async with showing(Catalog({"imp": slow}), graphics="glyphs") as game:
        for _ in range(5):
            game.screen.perform("sort")
        await game.wait()
        text = "\n".join(game.lines)
    assert "● a most un… 30.00s" in text
    assert "cooldown 30.00s" in text


async def test_the_ai_panel_keeps_long_numbers_and_names_apart():
    level = drawn_level(hall(30, 12), enemies=[enemy("baron", count=101)])
    async with playing(level, debug=True) as game:
        game.world.enemies[100].start("contact_cooldown", 20)
        game.screen.debugger.select(100)
        game.screen.redraw()
        game.screen.draw()
        text = game.text
        await game.click("Enemies")
        text += game.text
    assert re.search(r"▸100 baron +\w+ +[\w ]+ 4/4", text)
    assert re.search(r"contact cooldown +━+ 20.00 s", text)


async def test_a_long_name_leaves_room_for_its_best_time():
    record_score("The Long Walk " * 20, "nightmare", Summary(9, 9, 1.0, 1, 2, 6000, "A"))
    async with showing(Title(), graphics="glyphs") as game:
        await game.choose("Best times")
        assert re.search(r"…, nightmare +1:40  A", "\n".join(game.lines))


async def test_a_long_par_does_not_run_into_the_next_figure():
    async with playing(drawn_level("#####\n#.@X#\n#####", par=6000)) as game:
        game.world.tick = 101 * 60 * 60
        await game.press("e", "space")
        assert re.search(r"101:00 +- ", game.text)
        assert "par 100:00 " in game.text


@pytest.mark.parametrize("text", ["incinerator", "地獄の門", "e\u0301e\u0301e\u0301"])
def test_elided_text_fits_and_says_that_it_was_cut(text):
    for width in range(1, cell_width(text)):
        assert cell_width(elided(text, width)) <= width
        assert elided(text, width).endswith("…")
    assert elided(text, cell_width(text)) == text
