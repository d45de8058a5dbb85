import io
import random
import re
import struct

import pytest
from PIL import Image, PngImagePlugin

from app.art import fetch, sources
from app.art.library import Library
from app.art.wad import Wad, WadError, write_wad
from app.cli import run
from app.commands import doctor
from app.runtime.environment import Environment
from app.sound.cues import sounds_in_use
from core.catalog.themes import PROPS
from core.render.scene import looks
from tests.drawn import facing_one
from tests.looking import GREY_PALETTE, InCells, freedoom, picture_lump
from tools import bake_art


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
    view = InCells(Library([Wad(small_wad(tmp_path / "a.wad"))])).view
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
            outcomes.add(InCells(art).view(world, 20, 6).rows)
    assert outcomes == {True, 6}


def test_without_baked_art_a_system_copy_is_used_and_failing_that_glyphs(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BAKED", tmp_path / "none.wad")
    monkeypatch.setattr(sources, "_SYSTEM_FOLDERS", ())
    monkeypatch.delenv("DOOMWADPATH", raising=False)
    monkeypatch.setenv("DOOMWADDIR", str(tmp_path))
    bare = Environment()
    assert (bare.sprites, bare.notices) == (False, [sources.HOW_TO_GET_SPRITES])
    assert Environment({"graphics": "glyphs"}).notices == [sources.HOW_TO_GET_SPRITES]
    assert Environment({"graphics": "glyphs", "sound": False}).notices == []
    small_wad(tmp_path / "freedoom2.wad")
    assert Environment().sprites


def png(size, colour, offsets=None):
    data, info = io.BytesIO(), PngImagePlugin.PngInfo()
    if offsets:
        info.add(b"grAb", struct.pack(">ii", *offsets))
    Image.new("RGBA", size, colour).save(data, "PNG", pnginfo=info)
    return data.getvalue()


def add_on(tmp_path, *lumps):
    write_wad(tmp_path / "b.wad", lumps)
    return Library([Wad(tmp_path / "b.wad"), *freedoom().wads])


def between(marker, *lumps):
    return [(f"{marker}_START", b""), *lumps, (f"{marker}_END", b"")]


def test_png_sprites_and_flats_are_drawn(tmp_path):
    sprite, flat = png((5, 9), (10, 20, 30, 255), (2, 8)), png((128, 128), (40, 50, 60, 255))
    art = add_on(tmp_path, *between("S", ("TROOA0", sprite)), *between("F", ("FLAT4", flat)))
    imp = art.sprite("TROO", "A")
    assert (imp.image.shape, imp.left, imp.top) == ((4, 9, 5), 2, 8)
    assert imp.image[:, 0, 0].tolist() == [10, 20, 30, 1]
    assert (art.flat("FLAT4")[0] == 40).all()


def test_a_tall_picture_goes_on_below_row_254(tmp_path):
    posts = [(0, 254, 10), (254, 0, 0), (0, 46, 20)]
    column = b"".join(bytes([top, n, 0, *[index] * n, 0]) for top, n, index in posts) + b"\xff"
    tall = struct.pack("<hhhhI", 1, 300, 0, 0, 12) + column
    art = add_on(tmp_path, ("PLAYPAL", GREY_PALETTE), *between("S", ("TROOA0", tall)))
    assert art.sprite("TROO", "A").image[0, :, 0].tolist() == [10] * 254 + [20] * 46


def test_a_palette_alone_recolours_the_art_beneath_it(tmp_path):
    red, green, _, _ = add_on(tmp_path, ("PLAYPAL", GREY_PALETTE)).wall("STARGR1")
    assert (red == green).all()


def test_a_sound_loses_its_padding_and_keeps_its_length(tmp_path):
    samples = bytes([0] * 16 + [192] * 11025 * 8 + [0] * 16)
    art = add_on(tmp_path, ("DSPISTOL", struct.pack("<HHI", 3, 11025, len(samples)) + samples))
    sound = art.sound("PISTOL", 11025)
    assert (len(sound), set(sound.tolist())) == (11025 * 8 - 1, {0.5})


def test_what_cannot_be_used_falls_back_and_the_doctor_says_why(tmp_path, capsys):
    table = struct.pack("<II8sihhihhhh4x", 1, 8, b"ZZWOLF1", 0, 8, 8, 0, 1, 0, 0, 0)
    art = add_on(
        tmp_path,
        *(("TEXTURE1", table), ("PNAMES", struct.pack("<I8s", 1, b"NOWHERE"))),
        *(("DSPISTOL", b"OggS" * 20), ("SARGA1", picture_lump(4, 6, 200))),
        *between("S", ("TROOA0", png((5, 9), "red")[:45])),
    )
    assert (art.wall("ZZWOLF1") == freedoom().wall("ZZWOLF1")).all()
    assert run(["doctor", "--wad", str(tmp_path / "b.wad")]) == 0
    assert re.findall(r"Skipped +(.{1,38})", capsys.readouterr().out) == [
        "DSPISTOL: it is not a sound in Doom's ",
        "SARGA1: it is not between S_START and ",
        "TROOA0: it is a damaged PNG",
        "ZZWOLF1: its patch NOWHERE is missing;",
    ]


def test_a_failed_fetch_fails_no_build_and_the_doctor_s_command_mends_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    for module in (sources, bake_art):
        monkeypatch.setattr(module, "BAKED", tmp_path / "none.wad")
        monkeypatch.setattr(module, "system_copies", tuple)
    monkeypatch.setattr(fetch, "_installed_by_uv", lambda: False)
    bake_art.bake_freedoom()
    assert Environment().library is None
    monkeypatch.setattr(doctor, "fetch_freedoom", small_wad(tmp_path / "a.wad").read_bytes)
    assert run(sources.HOW_TO_GET_SPRITES.partition("hellcast")[2].split()) == 0
    assert Environment().sprites
