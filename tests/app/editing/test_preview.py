from app.editing.preview import MOST_SHOWN, Preview
from app.editing.state import EditorState
from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from levels.editing.draft import NEW_LEVEL, Draft


class WorldCatcher:
    def view(self, world, raster, bare):
        return world


def test_a_crowded_level_shows_the_things_nearest_the_cursor(monkeypatch):
    monkeypatch.setattr("app.editing.preview.QUICK_SECONDS", float("inf"))
    places = [[x + 0.5, 0.5] for x in range(1, 250)]
    text = f'map = "@{"." * 250}"\npickups = [{{ type = "heart", at = {places} }}]'
    state = EditorState(Draft(text, "a.toml", BUILT_IN, CATALOG))
    preview = Preview(state)
    for x in (1, 240):
        state.go((x, 0))
        pickups = preview.frame(WorldCatcher(), Raster.of(8, 8)).pickups
        assert len(pickups) == MOST_SHOWN
        assert (x + 0.5, 0.5) in [pickup.at for pickup in pickups]


def test_the_view_in_glyphs_has_no_gun(monkeypatch):
    guns = []
    monkeypatch.setattr("core.render.paint.glyphs._draw_gun", lambda frame, hand: guns.append(hand))
    state = EditorState(Draft(NEW_LEVEL, "new.toml", BUILT_IN, CATALOG))
    Preview(state).frame(Renderer(None), Raster.of(32, 10))
    assert guns == []
