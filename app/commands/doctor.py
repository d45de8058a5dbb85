"""`hellcast doctor`."""

import os
import time
from argparse import ArgumentParser, Namespace

import numpy as np

from app.art.fetch import fetch_freedoom
from app.art.sources import FREEDOOM, HOW_TO_GET_SPRITES
from app.commands.arguments import add_screen_options
from app.commands.output import say
from app.runtime.environment import Environment
from app.sound.cues import sounds_in_use
from app.storage.files import data_folder, write_atomically
from app.storage.settings_file import settings_path
from app.terminal import modes, tty
from app.terminal.abilities import Abilities
from app.terminal.decoder import Decoder
from app.terminal.reports import Answer, Key, Reply, Report
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import pack
from levels.problems import printable
from widgets.display import samples
from widgets.display.cells.encoder import encode_row
from widgets.display.display import Display
from widgets.display.images.shared_memory import Outbox

RAMP_WIDTH = 64
ANSWER_SECONDS, IDLE_SECONDS = 1.0, 10.0
MOST_SKIPPED = 20
XTERM_SIXEL = "its sixel is too limited; in xterm, raise numColorRegisters and maxGraphicSize"
TMUX_SLOW_LINK = "over a slow link, play outside tmux, or with `--fps 15 --colors 256`"
TMUX_COLOURS = (
    "in ~/.tmux.conf put `set -g default-terminal tmux-256color` and "
    '`set -as terminal-features ",*:RGB"`, '
    "then export COLORTERM=truecolor"
)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--fetch-art", action="store_true", help="download Freedoom (38 MB)")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    if options.fetch_art:
        say("Fetching Freedoom...")
        write_atomically(data_folder() / FREEDOOM, fetch_freedoom())
        say(f"The art is in {data_folder()}")
        return 0
    environment = Environment.from_options(options)
    display, in_tmux = environment.display, "TMUX" in os.environ
    columns, rows = tty.size()
    small = columns < 80 or rows < 24
    _say("Size", f"{columns}x{rows}", "make the window at least 80x24" if small else "")
    _say("Colours", display.colors, _colour_cure(display, in_tmux))
    if tty.is_terminal():
        _check_picture(environment)
    _check_art_and_sound(environment)
    _say("Settings", str(settings_path()), "; ".join(environment.notices[:3]))
    _say("Saves", str(data_folder()))
    if in_tmux:
        _say(
            "tmux",
            "passes no key releases",
            "`set -s escape-time 10` and `set -g focus-events on` help Esc and pausing",
        )
        _say("", "answers the game's pings itself, so a slow link is not noticed", TMUX_SLOW_LINK)
    if tty.is_terminal():
        _check_keyboard(environment)
    else:
        _say("Keyboard", "not tested: this is not a terminal", "run it with nothing redirected")
    return 0


def _say(topic: str, finding: str, cure: str = "") -> None:
    say(f"{topic:<9} {finding}")
    if cure:
        say(f"{'':<9} To improve: {cure}")


def _colour_cure(display: Display, in_tmux: bool) -> str:
    if display.colors == "truecolor":
        return ""
    if os.environ.get("NO_COLOR"):
        return "unset NO_COLOR"
    if "STY" in os.environ and not in_tmux:
        return "GNU screen 4 has no 24-bit colour: play outside it, or in tmux"
    return (
        TMUX_COLOURS
        if in_tmux
        else "if this terminal has 24-bit colour, export COLORTERM=truecolor"
    )


def _show(frame: Frame, display: Display) -> None:
    cells = display.fit(frame)
    for row in range(cells.rows):
        line = Frame(cells.glyph[row : row + 1], cells.fg[row : row + 1], cells.bg[row : row + 1])
        tty.write(b" " * 10 + encode_row(line, display.colors) + b"\r\n")


def _ramps() -> Frame:
    across = np.linspace(0, 1, RAMP_WIDTH)
    hues = 127 + 127 * np.cos(2 * np.pi * (across - np.arange(3)[:, None] / 3))
    greys = np.tile(255 * across, (3, 1))
    pixels = pack(np.stack([hues, hues * 0.7, greys * 0.7, greys], axis=1).astype(np.float32))
    return Frame.over(pixels, Raster.of(RAMP_WIDTH, 2))


def _ask(decoder: Decoder, questions: bytes) -> list[Report]:
    """In raw mode. Whatever a terminal prints of questions that it does not know is wiped."""
    tty.write(questions + b"\r\x1b[K")
    return _listen(decoder, ANSWER_SECONDS, until=Reply("device"))


def _check_picture(environment: Environment) -> None:
    abilities, outbox, decoder = Abilities(), Outbox(), Decoder()
    with tty.raw_mode():
        answers = _ask(decoder, modes.questions(outbox))
        outbox.clear()
        if Answer("sixel") in answers:
            answers += _ask(decoder, modes.ASK_SIXEL + modes.ASK_DEVICE)
        for answer in (Answer("cell", (tty.cell_size() or ())[::-1]), *answers):
            abilities = abilities.told(answer) if isinstance(answer, Answer) else abilities
        environment.adapt(abilities, tty.size(), link_is_slow=False)
        display = environment.display
        _show(_ramps(), display)
    _say("", "the ramps should be smooth. If rows show seams, use --cells solid")
    _say("Cells", f"{display.cells}, in {abilities.name or 'a terminal that gave no name'}")
    if not display.ascii:
        with tty.raw_mode():
            _show(samples.cell_samples(display.cells), display)
        _say("", "give --cells the finest that shows a whole face")
    if offers := environment.pixels_on_offer:
        key = environment.keymap.caption("look")
        _say("Pixels", f"{' and '.join(offers)}: press {key} in the game, or use --pixels auto")
    else:
        _say("Pixels", "none", XTERM_SIXEL if abilities.sixel else "")


def _check_art_and_sound(environment: Environment) -> None:
    library, speaker = environment.library, environment.speaker
    if library is None:
        _say("Art", "none, so enemies are drawn as glyphs", HOW_TO_GET_SPRITES)
    else:
        look = "sprites" if environment.sprites else "glyphs by choice; sprites are available"
        _say("Art", f"{look}, from {' over '.join(wad.path.name for wad in library.wads)}")
        skipped = library.survey(sounds_in_use())
        for line in skipped[:MOST_SKIPPED]:
            _say("Skipped", line)
        if len(skipped) > MOST_SKIPPED:
            _say("Skipped", f"and {len(skipped) - MOST_SKIPPED} more")
    with tty.quiet_errors():
        speaker.open()
        speaker.close()
    playing = speaker.status.startswith("playing")
    _say(
        "Sound",
        speaker.status,
        "" if playing else f"supply {'a sound device, without ssh' if library else 'the art'}",
    )


def _check_keyboard(environment: Environment) -> None:
    decoder = Decoder()
    with tty.raw_mode():
        try:
            answers = _ask(decoder, modes.KEYS_ON + modes.questions())
            releases = Reply("releases") in answers
            environment.take_notices()
            environment.check_keys(full_keyboard=releases)
            verdict = "".join(f"Keys      {printable(line)}\n" for line in environment.notices)
            verdict += _keyboard_verdict(releases, Reply("sync") in answers)
            tty.write(verdict.replace("\n", "\r\n").encode())
            _test_keys(decoder, answers)
        finally:
            tty.write(modes.KEYS_OFF + modes.ASK_DEVICE + b"\r\n")
            tty.swallow_reports(ANSWER_SECONDS)


def _keyboard_verdict(releases: bool, synchronized: bool) -> str:
    keyboard = "key releases are reported, so keys are truly held"
    keyboard += "\n          The terminal may keep Shift+click: sprint with X if you click to fire"
    if not releases:
        keyboard = (
            "no key releases, so held keys are guessed from their repeats\n"
            "          To improve: use a terminal with the kitty keyboard protocol,\n"
            "          or shorten the repeat delay (on X11: xset r rate 200 30)"
        )
    return (
        f"Frames    {'synchronized' if synchronized else 'not synchronized: turns may tear'}\n"
        f"Keyboard  {keyboard}\n"
        f"Key test  hold some keys; Q, Enter, Esc or {IDLE_SECONDS:g} s of quiet ends it\n"
    )


def _listen(decoder: Decoder, seconds: float, until: Report | None = None) -> list[Report]:
    """Reports up to `until`, or the first that come."""
    reports: list[Report] = []
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and (data := tty.read(0.1)) is not None:
        reports += decoder.feed(data) if data else decoder.give_up()
        if until in reports or (reports and until is None):
            break
    return reports


def _test_keys(decoder: Decoder, reports: list[Report]) -> None:
    held: dict[str, None] = {}
    while True:
        for key in (report for report in reports if isinstance(report, Key)):
            if key.name in ("q", "enter", "escape", "ctrl+c", "ctrl+q") and key.kind == "press":
                return
            held.pop(key.identity, None) if key.kind == "release" else held.setdefault(key.identity)
            down = f"; held: {' '.join(held) or 'none'}" if key.lasting else ""
            tty.write(f"\r\x1b[K          {key.name} {key.kind}{down}".encode())
        if not (reports := _listen(decoder, IDLE_SECONDS)):
            return
