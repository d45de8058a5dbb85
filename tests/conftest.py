import gc
import os
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

from app.cli import _tune_process

_tune_process()
os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Compiled code checks no bounds unless it is asked to.
import_module("app.compiler").load()  # It imports numpy, so the process must be tuned first.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ALWAYS_PLAYED = (1, 3, 16)  # These have stairs, moving floors and many kinds of enemy.


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than the cores, since a test of a screen spends half its time waiting."""
    return min(8, (os.cpu_count() or 1) + 1)


def pytest_addoption(parser):
    parser.addoption(
        "--retake",
        action="store_true",
        help="write the reference views and screen snapshots again, from today's game",
    )
    parser.addoption(
        "--whole-campaign",
        action="store_true",
        help="check every level of the campaign, and have the bot play it, as CI does",
    )


@pytest.fixture
def played_level(request, number):
    """Return a campaign level to check or to play. Most are tried only when that is asked for."""
    if number not in ALWAYS_PLAYED and not request.config.getoption("--whole-campaign"):
        pytest.skip("it needs --whole-campaign")
    return import_module("levels.campaign").campaign_level(number)


@pytest.fixture
def retake(request):
    return request.config.getoption("--retake")


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()  # This spares a last sweep through all that the tests have made.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the settings, saves or terminal of whoever runs it."""
    for name in ("NO_COLOR", "HELLCAST_NO_SPRITES", "TMUX", "TERM_PROGRAM", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("HELLCAST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def shared_textures():
    """Games with the same WADs share their textures, which take longer to make than most tests."""
    textured = import_module("core.render.paint.textured")
    make = textured.ThemeAtlas
    made = {}

    def shared(theme, art):
        if not hasattr(art, "wads"):
            return make(theme, art)
        key = theme, *(wad.path for wad in art.wads)
        if key not in made:
            made[key] = make(theme, art)
        return made[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(textured, "ThemeAtlas", shared)
        yield
