import random
import struct

import pytest

from app.art import sources
from app.art.library import Library
from app.art.wad import Wad, WadError, write_wad
from app.runtime.environment import Environment
from app.sound.cues import sounds_in_use
from core.catalog.themes import PROPS
from core.render.renderer import Renderer
from core.render.scene import looks
from tests.drawn import facing_one
from tests.looking import GREY_PALETTE, freedoom, picture_lump


def small_wad(path, palette=GREY_PALETTE):
    table = struct.pack("<II8sihhihhhh4x", 1, 8, b"ZZWOLF1", 0, 8, 8, 0, 1, 0, 0, 0)
    lumps = [
        ("PLAYPAL", palette),
        ("PNAMES", struct.pack("<I8s", 1, b"SLAB")),
        ("TEXTURE1", table),
        ("SLAB", picture_lump(8, 8, 77)),
        ("DSPISTOL", struct.pack("<HHI", 3, 11025, 40) + bytes(range(40))),
        ("SS_START", b""),
        ("TROOA0", picture_lump(4, 6, 200)),
        ("SS_END", b""),
    ]
    write_wad(path, lumps)
    return path


def test_the_built_in_art_has_everything_that_the_game_names():
    art = freedoom()
    monsters = [
        (name, frame, side)
        for name, frames in looks.MONSTERS.items()
        for frame in frames.walk + frames.windup + frames.strike + frames.pain + frames.death
        for side in (0, 3, 5)
    ]
    things = (
        *looks.PICKUPS.values(),
        *PROPS.values(),
        *looks.BOLTS.values(),
        *(e for e, _ in looks.EFFECTS.values()),
    )
    frames = [(thing.sprite, thing.frames) for thing in things]
    for gun in looks.GUNS.values():
        frames += [(gun.sprite, gun.idle + gun.firing), (gun.flash_sprite, gun.flash)]
    wanted = monsters + [(name, frame, 0) for name, letters in frames for frame in letters]
    assert [view for view in wanted if art.sprite(*view) is None] == []
    assert [name for name in looks.walls_in_use() if art.wall(name) is None] == []
    assert [name for name in looks.flats_in_use() if art.flat(name) is None] == []
    assert [name for name in sounds_in_use() if art.sound(name, 22050) is None] == []


def test_an_add_on_replaces_what_it_has_and_the_rest_falls_back(tmp_path):
    art = Library([Wad(small_wad(tmp_path / "a.wad", palette=b"")), *freedoom().wads])
    assert art.sprite("TROO", "A", 3).image.shape == (4, 6, 4)
    assert art.wall("ZZWOLF1").shape == (4, 8, 8)
    assert (art.sprite("TROO", "B").image == freedoom().sprite("TROO", "B").image).all()


def test_an_enemy_that_no_art_has_is_still_seen(tmp_path):
    view = Renderer(Library([Wad(small_wad(tmp_path / "a.wad"))])).view
    world, foe = facing_one("baron", 3)
    drawn = view(world, 40, 12, bare=True)
    foe.unborn = True
    assert (drawn.bg != view(world, 40, 12, bare=True).bg).any()


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "not a WAD"),
        (b"PWAD\5\0\0\0\14\0\0\0", "cut short"),
        (b"IWAD\0\0\0\1\14\0\0\0", "over the limit"),
    ],
)
def test_a_broken_wad_is_named(tmp_path, content, fault):
    (tmp_path / "bad.wad").write_bytes(content)
    with pytest.raises(WadError, match=rf"bad\.wad.*{fault}"):
        Environment(wad=tmp_path / "bad.wad")


def test_a_mutated_wad_draws_or_gives_a_clear_error(tmp_path):
    path, dice = small_wad(tmp_path / "a.wad"), random.Random(1)
    whole, (world, _), outcomes = path.read_bytes(), facing_one("imp", 3), set()
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(4):
            data[dice.randrange(-len(data) + 780, 12)] = dice.choice([0, 1, 127, 128, 255])
        path.write_bytes(data)
        try:
            art = Library([Wad(path)])
        except WadError as error:
            outcomes.add("a.wad" in str(error))
        else:
            art.sound("PISTOL", 22050)
            outcomes.add(Renderer(art).view(world, 20, 6).rows)
    assert outcomes == {True, 6}


def test_without_baked_art_a_system_copy_is_used_and_failing_that_glyphs(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BAKED", tmp_path / "none.wad")
    monkeypatch.setattr(sources, "_SYSTEM_FOLDERS", ())
    monkeypatch.delenv("DOOMWADPATH", raising=False)
    monkeypatch.setenv("DOOMWADDIR", str(tmp_path))
    bare = Environment()
    assert (bare.sprites, bare.notices) == (False, [sources.HOW_TO_GET_SPRITES])
    small_wad(tmp_path / "freedoom2.wad")
    assert Environment().sprites
