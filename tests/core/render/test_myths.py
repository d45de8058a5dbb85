"""The myths have art and shapes of their own."""

import numpy as np
import pytest

from core.catalog import CATALOG
from core.render.paint.silhouettes import SILHOUETTES
from core.render.scene.looks import MODELLED, animations_of
from tests.drawn import drawn_level
from tests.looking import freedoom
from tools.myths.sprites import posed
from tools.myths.stance import Stance

MYTHS = [kind for kind in CATALOG.values() if kind.family == "myth"]
RELEASED_SPRITES = "bos2 boss bspi cpos cybr fatt head pain poss sarg skel skul spid troo vile"


def test_no_two_myths_and_no_myth_and_other_share_a_sprite_or_a_silhouette():
    sprites = [kind.sprite for kind in CATALOG.values()]
    assert [sprites.count(kind.sprite) for kind in MYTHS] == [1] * 9
    assert len({SILHOUETTES[kind.sprite].drawing for kind in MYTHS}) == 9


@pytest.mark.parametrize("kind", MYTHS, ids=lambda kind: kind.id)
def test_a_myth_is_drawn_from_eight_sides_and_in_every_frame(kind):
    def pictures(frames, sides):
        images = (freedoom().sprite(kind.sprite, f, side).image for f in frames for side in sides)
        return {np.ascontiguousarray(image).tobytes() for image in images}

    assert len(pictures(MODELLED.walk[0], range(8))) == 8
    acts = MODELLED.windup + MODELLED.strike + MODELLED.pain + MODELLED.death
    assert len(pictures(acts, [1])) == len(acts)
    assert len(pictures(MODELLED.walk, [2])) > 1


@pytest.mark.parametrize("name", RELEASED_SPRITES.split())
def test_every_sprite_that_a_level_could_name_still_has_its_frames(name):
    sprite = drawn_level("@", types={"own": {"base": "imp", "sprite": name}}).types["own"].sprite
    frames = animations_of(sprite)
    assert all(freedoom().sprite(sprite, frame) for frame in frames.walk + frames.death)


def height_in_cells(kind, frame):
    standing = freedoom().sprite(kind.sprite, MODELLED.walk[0]).image.shape[1]
    return kind.height * freedoom().sprite(kind.sprite, frame).image.shape[1] / standing


@pytest.mark.parametrize("kind", MYTHS, ids=lambda kind: kind.id)
def test_a_myth_warns_by_growing_taller(kind):
    assert height_in_cells(kind, MODELLED.windup[-1]) > 1.05 * kind.height


@pytest.mark.parametrize(
    "kind",
    [kind for kind in MYTHS if animations_of(kind.sprite).leaves_corpse],
    ids=lambda kind: kind.id,
)
def test_a_myth_sinks_frame_by_frame_to_a_heap_below_eye_level(kind):
    heights = [height_in_cells(kind, frame) for frame in MODELLED.death]
    assert heights == sorted(heights, reverse=True)
    assert heights[-1] < 0.5


@pytest.mark.parametrize("stance", [Stance(gait=0), Stance(windup=1), Stance(strike=1)])
def test_nothing_hangs_between_sleipnirs_legs(stance):
    across, up, _ = posed("SLEP", stance).points.T
    assert up[abs(across) < 1].min() > 28
