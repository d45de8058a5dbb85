"""These stand in for terminals that cannot be run here, and behave as their sources say."""

import re
import signal

import numpy as np
import pytest

pytest.importorskip("termios")

from app.model.settings import Settings
from app.storage.saves import find_saves
from app.terminal import modes, tty
from app.terminal.connection import Connection
from app.terminal.decoder import Decoder
from app.terminal.detect import choose_display
from app.terminal.reports import Reply
from core.render.compiled import KERNELS
from core.render.image.frame import Frame
from tests.app.running import hellcast
from widgets.display.canvas import Window
from widgets.display.images.kitty import KittyCanvas
from widgets.display.images.shared_memory import Outbox

CODE = re.compile(rb"\x1b\[[ -?]*[@-~]|\x1b_G[^\x1b]*\x1b\\")


class Terminal:
    """This answers a connection's questions at once, and ignores images."""

    def __init__(self, name=""):
        self.answers = {b"\x1b[c": b"\x1b[?62c", b"\x1b[5n": b"\x1b[0n"}
        if name:
            self.answers[b"\x1b[>q"] = b"\x1bP>|%s\x1b\\" % name.encode()
        self.unread = b""

    def write(self, data):
        for code in CODE.findall(data):
            if code.startswith(b"\x1b_G"):
                pairs = code[3:].split(b";")[0].decode().split(",")
                self.take_image(dict(pair.split("=") for pair in pairs))
            else:
                self.take_code(code)

    def take_code(self, code):
        self.unread += self.answers.get(code, b"")

    def take_image(self, keys):
        pass

    def read(self, timeout):
        data, self.unread = self.unread, b""
        return data


class Kitty(Terminal):
    """Before 0.48 it drops a command with the key N. Without that key, an image goes to disk."""

    def __init__(self, *, knows_hints):
        super().__init__("kitty(0.48.0)" if knows_hints else "kitty(0.47.0)")
        self.knows_hints = knows_hints
        self.placements = {}
        self.written_to_disk = 0

    def placement_of(self, keys):
        return keys["i"], keys["p"]

    def take_image(self, keys):
        if "N" in keys and not self.knows_hints:
            return
        if keys["a"] == "q" and keys["t"] == "d":
            self.unread += b"\x1b_Gi=%s;OK\x1b\\" % keys["i"].encode()
        elif keys["a"] == "T":
            self.placements[self.placement_of(keys)] = keys["i"]
            self.written_to_disk += keys.get("N") != "1"


class ITerm(Kitty):
    """A new placement removes every other with its number, whichever image that shows."""

    def placement_of(self, keys):
        return keys["p"]


class Tmux(Terminal):
    """It claims sixel whatever lies outside it, and takes a kitty command for the pane's title."""

    def __init__(self, name):
        super().__init__(name)
        self.answers[b"\x1b[c"] = b"\x1b[?1;2;4c" if name else b"\x1b[?1;2c"
        self.answers[b"\x1b[16t"] = b"\x1b[6;32;16t"
        self.title = "shell"

    def take_image(self, keys):
        self.title = str(keys)


class WindowsTerminal(Terminal):
    """It tells the state of its input mode, and in that mode sends its answers as key presses."""

    def __init__(self):
        super().__init__()
        self.input_mode = False

    def take_code(self, code):
        if code in (b"\x1b[?9001h", b"\x1b[?9001l"):
            self.input_mode = code.endswith(b"h")
        answer = self.answers.get(code, b"")
        if code == b"\x1b[?9001$p":
            answer = b"\x1b[?9001;%d$y" % (1 if self.input_mode else 2)
        if self.input_mode:
            answer = b"".join(b"\x1b[0;0;%d;1;0;1_" % byte for byte in answer)
        self.unread += answer


@pytest.fixture
def connect(monkeypatch):
    """Return a connection that has heard all of a terminal's answers, and what it passed on."""

    def connect(terminal):
        connection = Connection()
        monkeypatch.setattr(tty, "read", terminal.read)
        monkeypatch.setattr(connection, "write", terminal.write)
        terminal.write(modes.ENTER + modes.questions())
        reports = []
        while terminal.unread:
            reports += connection.receive()
        return connection, reports

    return connect


def best_display(connection, variables=None):
    variables = variables or {"COLORTERM": "truecolor"}
    return choose_display(Settings(pixels="auto"), variables, connection.abilities)


def show_pictures(terminal, display, count):
    raster = display.raster(4, 2)
    frame = Frame.over(np.zeros((raster.height, raster.width), np.uint32), raster)
    for slot in range(count):
        canvas = KittyCanvas(display, 4, 2, slot, Outbox())
        terminal.write(canvas.update(frame, Window((4 * slot, 0)), 1e9))


@pytest.mark.parametrize(("knows_hints", "written"), [(True, 0), (False, 1)])
def test_kitty_is_told_to_keep_frames_off_the_disk_only_if_it_knows_how(
    connect, knows_hints, written
):
    kitty = Kitty(knows_hints=knows_hints)
    connection, _ = connect(kitty)
    show_pictures(kitty, best_display(connection), 1)
    assert (len(kitty.placements), kitty.written_to_disk) == (1, written)


def test_in_iterm_the_minimap_does_not_take_the_view_s_place(connect):
    iterm = ITerm(knows_hints=False)
    connection, _ = connect(iterm)
    show_pictures(iterm, best_display(connection), 3)
    assert len(set(iterm.placements.values())) == 3


@pytest.mark.parametrize(("name", "variable"), [("tmux 3.6a", None), ("", "TMUX"), ("", "STY")])
def test_a_multiplexer_keeps_its_title_and_gets_cells_whatever_term_says(
    connect, monkeypatch, name, variable
):
    if variable:
        monkeypatch.setenv(variable, "1")
    multiplexer = Tmux(name)
    connection, _ = connect(multiplexer)
    assert (multiplexer.title, best_display(connection).pixels) == ("shell", None)


def test_the_game_hears_of_the_end_of_the_questions_once(connect):
    _, reports = connect(Kitty(knows_hints=True))
    assert reports.count(Reply("device")) == 1


def test_leaving_in_the_middle_of_the_questions_leaves_no_answer_for_the_shell(monkeypatch):
    reads = [b"\x1b[?62c", b"\x1b[0n\x1b[?62c", b"typed afterwards"]
    monkeypatch.setattr(tty, "read", lambda timeout: reads.pop(0))
    tty.swallow_reports(60, rounds=2)
    assert reads == [b"typed afterwards"]


def test_without_machine_code_no_real_pixels_are_chosen(connect, monkeypatch):
    connection, _ = connect(Kitty(knows_hints=True))
    for kernel in KERNELS:
        monkeypatch.setattr(kernel, "machine_code", None)
    assert best_display(connection).pixels is None


def test_windows_terminal_is_known_by_its_answer_to_report_releases_and_have_colour(connect):
    connection, _ = connect(WindowsTerminal())
    assert connection.releases
    assert best_display(connection, {"TERM": "xterm-256color"}).colors == "truecolor"


def test_escape_is_still_a_lone_byte_after_windows_terminal_has_answered():
    decoder = Decoder()
    assert Reply("releases") in decoder.feed(b"\x1b[?9001;1$y\x1b")
    assert decoder.holds_lone_escape


@pytest.mark.parametrize("state", [0, 2, 4])
def test_an_input_mode_that_is_unknown_or_off_promises_no_releases(state):
    assert Reply("releases") not in Decoder().feed(b"\x1b[?9001;%d$y" % state)


# Windows calls the handler on a new thread, and kills the process as soon as that returns.
WITH_A_CONSOLE_TO_CLOSE = """
import os, signal, threading
import app.cli
from app.terminal import tty

def on_console_event(handle):
    def close():
        handle(2)
        os._exit(99)
    signal.signal(signal.SIGUSR1, lambda *_: threading.Thread(target=close, daemon=True).start())

tty.on_console_event = on_console_event
app.cli.main()
"""


def test_closing_the_window_on_windows_saves_the_game():
    how = {"program": ("-c", WITH_A_CONSOLE_TO_CLOSE), "releases": True}
    with hellcast("play", "--graphics", "glyphs", "--fps", 4, **how) as game:
        game.see("36 (12 loaded)")
        game.send(b"\x1b[32;;32u\x1b[32;1:3u")
        game.see("35 (11 loaded)")
        game.child.process.send_signal(signal.SIGUSR1)
        game.finish()
    assert find_saves()[0][0].world.player.ammo.loaded == 11
