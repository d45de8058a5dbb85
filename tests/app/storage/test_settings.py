import pytest

from app.model.settings import Settings
from app.runtime.environment import Environment
from app.storage.files import StorageError
from app.storage.settings_file import load_settings, save_settings, settings_path
from app.terminal.decoder import Decoder

CLEAN = 'colors = "256"\nvolume = 40 # quiet\n[keys]\n# mine\nturn-left = ["q", "f7"]\n'
MEANING = Settings(colors="256", volume=40, keys={"turn-left": ("q", "f7")})


def write(content):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        'Colors = 256\nVolume = 40.0\n[Keys]\nturn_left = [" Q", "F7"]\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    write(content)
    assert load_settings() == (MEANING, [])
    save_settings({"volume": 50})
    assert load_settings()[0].volume == 50


def test_a_change_keeps_the_comments_and_the_other_settings():
    write(CLEAN)
    save_settings({"mouse_look": True, "keys": {"fire": ("z",)}})
    assert all(kept in settings_path().read_text() for kept in ("volume = 40 # quiet", "# mine"))
    assert load_settings() == (
        Settings(colors="256", volume=40, mouse_look=True, keys={"fire": ("z",)}),
        [],
    )


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("volum = 3", 'settings.toml:1: volum: unknown key "volum"; did you mean "volume"?'),
        ("\nvolume = 300", "settings.toml:2: volume: 300 is out of range"),
        ("format = 2", "newer"),
        ("volume = ", "not valid TOML"),
        ('[keys]\nfire = "spaec"', 'did you mean "space"?'),
        ('[keys]\nfire = "Ctrl"', "cannot be bound alone"),
        ('[keys]\nfire = "z"\nuse = "z"', "also bound to fire"),
    ],
)
def test_a_faulty_file_is_named_and_never_overwritten(content, fault):
    write(content)
    environment = Environment()
    assert fault in environment.take_notices()[0]
    environment.change(sound=False)
    assert not environment.settings.sound
    assert "Not saved" in environment.take_notices()[0]
    assert settings_path().read_text() == content


def test_flags_and_variables_are_not_written_to_the_file(monkeypatch):
    monkeypatch.setenv("HELLCAST_NO_SPRITES", "1")
    environment = Environment({"fps": 10, "sound": False})
    assert not environment.sprites
    environment.change(volume=20)
    assert load_settings()[0] == Settings(volume=20)


def test_a_read_only_file_is_left_alone():
    write(CLEAN)
    settings_path().chmod(0o444)
    with pytest.raises(StorageError, match="read-only"):
        save_settings({"volume": 10})
    assert settings_path().read_text() == CLEAN


@pytest.mark.parametrize("typed", ["İ", "ß", "Ö", "ж", "+", '"', "\\", " ", "\x01", "ﬁ"])
def test_any_key_that_can_be_pressed_is_read_back(typed):
    write("volume = 40")  # and no last newline
    (key,) = Decoder().feed(typed.encode())
    save_settings({"keys": {"fire": (key.name,)}})
    assert load_settings() == (Settings(volume=40, keys={"fire": (key.name,)}), [])


def test_what_would_not_read_back_is_not_written():
    write(CLEAN)
    with pytest.raises(StorageError, match="would not read back"):
        save_settings({"keys": {"fire": ("no such key",)}})
    assert settings_path().read_text() == CLEAN


@pytest.mark.parametrize(
    ("key", "full_keyboard", "told"),
    [
        ("alt+x", False, 1),
        ("alt+x", True, 0),
        ("ctrl+1", False, 1),
        ("ctrl+z", True, 1),
        ("alt+f1", False, 0),
    ],
)
def test_a_key_that_cannot_work_here_is_pointed_out(key, full_keyboard, told):
    write(f'[keys]\nfire = "{key}"')
    environment = Environment()
    environment.check_keys(full_keyboard=full_keyboard)
    assert len([n for n in environment.notices if n.startswith(f"{key} cannot work")]) == told


def test_no_color_yields_to_the_user_s_own_choice(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert Environment().display.colors == "none"
    write(CLEAN)
    assert Environment().display.colors == "256"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_change_touches_nothing_else_in_the_file(encoding):
    before = (
        "# Mine\xa0alone\r\nVolume   = 40  # quiet\r\nformat = 1\r\n\r\n"
        "[Keys]\r\nTurn_Left = 'Q'  # near\r\nUSE = 'x'\r\nfire = 'z'  # last\r\n"
    )
    write(before.encode(encoding))
    keys = {"turn-left": ("q",), "fire": ("c", "v"), "turn-right": ("p",)}
    save_settings({"volume": 50, "fov": 90, "keys": keys})
    after = (
        "# Mine\xa0alone\r\nVolume   = 50  # quiet\r\nformat = 1\r\nfov = 90\r\n\r\n"
        "[Keys]\r\nTurn_Left = 'Q'  # near\r\n"
        'fire = ["c", "v"]  # last\r\nturn-right = ["p"]\r\n'
    )
    assert settings_path().read_bytes() == after.encode(encoding)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "# Only a comment",
        "[keys]",
        "Keys.Fire = 'z'",
        "keys = { fire = 'z', use = 'x' }",
        "vol\u200bume\xa0= 3\r[keys]\rfire = 'z'\x1a",
    ],
)
def test_a_file_of_any_shape_takes_changes(content):
    write(content)
    for keys in ({"use": ("v",)}, {"turn-left": ("q",), "fire": ()}, {}):
        save_settings({"volume": 5, "keys": keys})
        assert load_settings() == (Settings(volume=5, keys=keys), [])
