import pytest

from app.model.settings import Settings
from app.runtime.environment import Environment
from app.storage.settings_file import load_settings, save_settings, settings_path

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
