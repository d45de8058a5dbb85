import re
import signal
import sys
from pathlib import Path

import pytest

pytest.importorskip("termios")

from app.storage.replays import read_replay
from app.storage.saves import find_saves
from tests.app.running import Running, hellcast
from tests.drawn import hall, level_text
from tools.pty_child import PtyChild

PLAYING = "pistol 40 (10 loaded)"


@pytest.fixture
def room(tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(level_text(hall(40, 9), name="Room"))
    return path


def recorded(path):
    return [
        command for chapter in read_replay(path).timeline.chapters for command in chapter.commands
    ]


def test_with_releases_four_keys_are_held_at_once_until_let_go(room, tmp_path):
    with hellcast(
        "play", "--level", room, "--record", tmp_path / "r", "--fps", 5, releases=True
    ) as game:
        game.see(PLAYING)
        game.send(b"\x1b[119;;119u\x1b[100;;100u\x1b[C\x1b[32;;32u")
        game.see("reloading")
        game.send(b"\x1b[119;1:3u\x1b[100;1:3u\x1b[1;1:3C\x1b[32;1:3u")
        game.see("pistol 30 (10 loaded)")
        game.send(b"\x1b[99;5u")
        assert game.finish() == 0
    shapes = [(c.forward, c.strafe, c.turn > 0, c.fire) for c in recorded(tmp_path / "r")]
    assert set(shapes) == {(0, 0, False, False), (1, 1, True, True)}
    assert shapes[-1] == (0, 0, False, False)


def test_without_releases_a_key_acts_and_ends_by_itself(room):
    with hellcast("play", "--level", room) as game:
        game.see(PLAYING)
        game.send(b"W ")
        game.see("pistol 39 (9 loaded)")
        game.send(b"\x1b")
        game.see("Paused")
        game.send(b"\x11")
        assert game.finish() == 0
    assert find_saves()[0][0].world.player.at[0] > 1.5


def test_losing_focus_pauses_and_lets_go(room, tmp_path):
    with hellcast("play", "--level", room, "--record", tmp_path / "r", releases=True) as game:
        game.see(PLAYING)
        game.send(b"\x1b[119;;119u\x1b[O")
        game.see("Paused")
        game.send(b"\x1b[13u")
        game.see(PLAYING)
        game.send(b"\x1b[32;;32u\x1b[32;1:3u")
        game.see("pistol 39 (9 loaded)")
        game.send(b"\x11")
        game.finish()
    assert recorded(tmp_path / "r")[-1].forward == 0


@pytest.mark.parametrize(
    ("arguments", "variables", "wanted", "banned"),
    [
        ([], {}, rb"48;2;", rb"\[[34]8;5;"),
        ([], {"COLORTERM": ""}, rb"48;5;", rb"[34]8;2;"),
        (["--colors", "16"], {}, rb"[\[;]9\d[;m]", rb"[34]8;[25];"),
        ([], {"NO_COLOR": "1"}, rb"\+", rb"\[[\d;]*\b(?:[349]|10)\d\b[\d;]*m"),
        (["--graphics", "ascii"], {}, rb"48;2;", rb"[\x80-\xff]"),
        (["--cells", "solid"], {}, rb"48;2;", "▀".encode()),
    ],
)
def test_every_screen_keeps_to_its_display_mode(arguments, variables, wanted, banned):
    with hellcast("play", "--debug", "--fps", 4, *arguments, variables=variables) as game:
        for key, text in (
            (b"", "dormant"),
            (b"p", "Paused"),
            (b"p", "dormant"),
            (b"c", "shots to kill"),
        ):
            game.send(key)
            game.see(text)
        assert re.search(wanted, game.output)
        assert not re.search(banned, game.output)


def test_any_resize_works(room):
    with hellcast("play", "--level", room, "--graphics", "glyphs") as game:
        game.see(PLAYING)
        for size, text in (
            ((1, 1), "T"),
            ((20, 5), "Too small"),
            ((500, 140), "inspector"),
            ((80, 24), PLAYING),
        ):
            game.resize(*size)
            game.see(text)
        game.wait(lambda: game.terminal.cell(40, 11).data == "+", "the crosshair")


def test_each_frame_is_one_synchronized_write(room):
    with hellcast("play", "--level", room) as game:
        game.see(PLAYING)
        start = len(game.output)
        game.send(b"\x1b[C ")
        game.see("pistol 39 (9 loaded)")
        game.wait(lambda: game.output.endswith((b"2026l", b"[5n")))
        frames = game.output[game.output.index(b"\x1b[?2026h", start) :]
        assert re.sub(rb"(?s)\x1b\[\?2026h.*?\x1b\[\?2026l|\x1b\[5n", b"", frames) == b""


@pytest.mark.parametrize("way", [b"\x11", b"\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_every_way_out_saves_and_restores_the_terminal(room, way):
    with hellcast("play", "--level", room, releases=True) as game:
        game.see(PLAYING)
        game.send(b"\x1b[32;;32u\x1b[32;1:3u")
        game.see("pistol 39 (9 loaded)")
        game.send(way) if isinstance(way, bytes) else game.child.process.send_signal(way)
        assert game.finish() == (0 if isinstance(way, bytes) else 128 + way)
        assert game.restored
    assert find_saves()[0][0].world.player.ammo.loaded == 9


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_suspending_restores_the_terminal_and_resuming_pauses(room):
    with hellcast("play", "--level", room) as game:
        game.see(PLAYING)
        game.send(b"\x1a")
        status = Path(f"/proc/{game.child.process.pid}/status")
        game.wait(lambda: "stopped" in status.read_text(), "it to stop")
        assert game.restored
        game.terminal.screen.reset()
        game.child.process.send_signal(signal.SIGCONT)
        game.see("Paused")
        assert not game.restored


def test_a_closed_terminal_ends_the_process(room):
    with hellcast("play", "--level", room) as game:
        game.see(PLAYING)
        game.child.hang_up()
        assert game.child.process.wait(20) in (0, 128 + signal.SIGHUP)


def test_a_crash_restores_the_terminal_and_says_where_its_log_is(home):
    sabotage = "import app.cli, core.simulation as s; s.collect = lambda _: 1 / 0; app.cli.main()"
    with hellcast("play", program=("-c", sabotage)) as game:
        assert game.finish() == 1
        assert game.restored
        assert str(home / "crash.log").encode() in game.output
        assert b"Traceback" not in game.output
    assert "ZeroDivisionError" in (home / "crash.log").read_text()


@pytest.mark.parametrize(
    ("releases", "verdict"), [(True, "truly held"), (False, "no key releases")]
)
def test_the_doctor_asks_the_terminal_and_echoes_keys(releases, verdict):
    with hellcast("doctor", size=(100, 30), releases=releases) as doctor:
        doctor.see(verdict)
        doctor.send(b"\x1b[C")
        doctor.see("right press")
        doctor.send(b"q")
        assert doctor.finish() == 0
        assert all(
            topic in doctor.terminal.text for topic in ("Colours   truecolor", "Art", "Sound")
        )


def test_a_paste_reaches_the_search_box_and_nothing_else(room):
    with hellcast("play", "--level", room) as game:
        game.see(PLAYING)
        game.send(b"p")
        game.see("Paused")
        game.send(b"\x1b[200~systemctl status sshd\r\x1b[201~\x1b[B\x1b[B\x1b[B\r")
        game.see("31 of 31")
        game.send(b"/\x1b[200~harpy\r\x1b[201~")
        game.see("1 of 31")
        assert b"[?2004h" in game.output


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["kill %1", "bg; sleep 0.3; kill %1", "kill -HUP %1"])
def test_a_suspended_game_ends_quietly(room, ending):
    child = PtyChild(["bash", "--norc", "-i"], (80, 24), variables={"HISTFILE": "/dev/null"})
    shell = Running(child, (80, 24))
    try:
        shell.send(f"{sys.executable} -m app play --level {room}\r".encode())
        shell.see(PLAYING)
        (game,) = (
            Path(f"/proc/{child.process.pid}/task/{child.process.pid}/children").read_text().split()
        )
        shell.send(b"\x1a")
        shell.see("Stopped")
        start = len(shell.output)
        shell.send(f"{ending}\r".encode())
        shell.wait(lambda: not Path("/proc", game).exists(), "the game to end")
        assert not re.search(rb"1049h|hellcast:|Traceback", shell.output[start:])
    finally:
        child.close()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_the_editor_undoes_on_ctrl_z_and_its_work_outlasts_its_end(room, home, ending):
    before = room.read_text()
    with hellcast("edit", room) as game:
        game.see("at 1,4")
        game.send(b"\x1b[C~\x1b[C=\x1a\x1b[A")
        game.see("at 3,3")
        game.wait(lambda: any("@~." in p.read_text() for p in home.glob("drafts/*.json")))
        game.child.process.send_signal(ending)
        game.finish()
    assert room.read_text() == before
    with hellcast("edit", room) as game:
        game.see("unsaved work is back")
        game.send(b"\x13")
        game.see("Saved")
        game.send(b"\x11")
        assert game.finish() == 0 and game.restored
    assert room.read_text() == before.replace("@.", "@~")
