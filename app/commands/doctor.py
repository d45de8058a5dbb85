"""`hellcast doctor` reports what this terminal and machine can do, and how to improve them."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace

import numpy as np

from app import compiler
from app.art.fetch import fetch_freedoom
from app.art.sources import FREEDOOM, HOW_TO_GET_SPRITES
from app.commands.arguments import add_screen_options
from app.commands.output import say
from app.commands.preparing import prepare_to_draw
from app.commands.signals import SIGNALLED, on_ending_signal
from app.runtime.environment import Environment
from app.sound.cues import sounds_in_use
from app.sound.music.tracks import music_decoders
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

TOPIC_WIDTH = 10  # Each row of the report gives this many columns to its topic.
RAMP_WIDTH = 64  # The colour ramps are this many columns wide.
LEAST_COLUMNS = 80
LEAST_ROWS = 24
ANSWER_SECONDS = 1.0  # The terminal has this long to answer a question.
IDLE_SECONDS = 10.0  # The key test ends after this long without a key.
MOST_SKIPPED = 20  # Any more unusable parts of a WAD are only counted.
MOST_NOTICES = 3  # Only the first few faults in the settings are shown.
QUIT_KEYS = ("q", "enter", "escape", "ctrl+c", "ctrl+q")
CLEAR_LINE = b"\r\x1b[K"

NUMBA_CURE = "install Hellcast with a Python that numba supports, on glibc Linux, macOS or Windows"
CACHE_CURE = "set NUMBA_CACHE_DIR to a folder that you can write"
XTERM_SIXEL = "its sixel is too limited; in xterm, raise numColorRegisters and maxGraphicSize"
TMUX_KEYS = "`set -s escape-time 10` and `set -g focus-events on` help Esc and pausing"
TMUX_SLOW_LINK = "over a slow link, play outside tmux, or with `--fps 15 --colors 256`"
TMUX_COLOURS = (
    "in ~/.tmux.conf put `set -g default-terminal tmux-256color` and "
    '`set -as terminal-features ",*:RGB"`, '
    "then export COLORTERM=truecolor"
)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--fetch-art", action="store_true", help="download Freedoom (38 MB)")
    parser.add_argument("--prepare", action="store_true", help="compile the renderer, and exit")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    if options.fetch_art:
        _fetch_art()
    if options.prepare:
        prepare_to_draw()
        _check_renderer()
    if options.fetch_art or options.prepare:
        return 0
    environment = Environment.from_options(options)
    prepare_to_draw()
    _check_size()
    if tty.is_terminal():
        environment.adapt(_ask_abilities(), tty.size(), link_is_slow=False)
    _report("Colours", environment.display.colors, _colour_cure(environment.display))
    if tty.is_terminal():
        _check_picture(environment)
    _check_renderer()
    _check_art(environment, has_own_wad="wad" in options)
    _check_sound(environment)
    _report("Settings", str(settings_path()), "; ".join(environment.notices[:MOST_NOTICES]))
    _report("Saves", str(data_folder()))
    if "TMUX" in os.environ:
        _check_tmux()
    if tty.is_terminal():
        _check_keyboard(environment)
    else:
        _report("Keyboard", "not tested: this is not a terminal", "run it with nothing redirected")
    return 0


def _fetch_art() -> None:
    say("Fetching Freedoom...")
    # Unwinding ends pip and removes its download, which simply dying would not.
    with on_ending_signal(lambda number: sys.exit(SIGNALLED + number)):
        wad = fetch_freedoom()
    write_atomically(data_folder() / FREEDOOM, wad)
    say(f"The art is in {data_folder()}")


def _row(topic: str, finding: str) -> str:
    """Return one row of the report. A row with no topic continues the one above."""
    return f"{topic:<{TOPIC_WIDTH}}{finding}"


def _report(topic: str, finding: str, cure: str = "") -> None:
    """Print a finding, and under it the cure, if there is one."""
    say(_row(topic, finding))
    if cure:
        say(_row("", f"To improve: {cure}"))


def _check_size() -> None:
    columns, rows = tty.size()
    cure = ""
    if columns < LEAST_COLUMNS or rows < LEAST_ROWS:
        cure = f"make the window at least {LEAST_COLUMNS}x{LEAST_ROWS}"
    _report("Size", f"{columns}x{rows}", cure)


def _colour_cure(display: Display) -> str:
    """Return the way to get 24-bit colour here, or nothing if the display has it."""
    if display.colors == "truecolor":
        return ""
    if os.environ.get("NO_COLOR"):
        return "unset NO_COLOR"
    if "TMUX" in os.environ:
        return TMUX_COLOURS
    if "STY" in os.environ:
        return "GNU screen 4 has no 24-bit colour: play outside it, or in tmux"
    return "if this terminal has 24-bit colour, export COLORTERM=truecolor"


def _check_renderer() -> None:
    reason = compiler.why_not()
    if reason:
        _report("Renderer", f"runs as Python, on a small picture: {reason}", NUMBA_CURE)
    elif compiler.is_stored():
        _report("Renderer", "compiled")
    else:
        _report("Renderer", "compiled, but at every start: it cannot be stored", CACHE_CURE)


def _check_tmux() -> None:
    _report("tmux", "passes no key releases", TMUX_KEYS)
    _report("", "answers the game's pings itself, so a slow link is not noticed", TMUX_SLOW_LINK)


def _check_picture(environment: Environment) -> None:
    """Show samples of colours and cells, and say whether the terminal can draw real pixels."""
    abilities = environment.abilities
    display = environment.display
    with tty.raw_mode():
        _show(_ramps(), display)
    _report("", "the ramps should be smooth. If rows show seams, use --cells solid")
    terminal = abilities.name or "a terminal that gave no name"
    _report("Cells", f"{display.cells}, in {terminal}")
    if not display.ascii:
        with tty.raw_mode():
            _show(samples.cell_samples(display.cells), display)
        _report("", "give --cells the finest that shows a whole face")
    protocols = " and ".join(abilities.protocols(*tty.size()))
    if protocols:
        key = environment.keymap.caption("look")
        _report("Pixels", f"{protocols}: press {key} in the game, or use --pixels auto")
    elif abilities.program == "tmux":
        _report("Pixels", "none", "play outside tmux")
    else:
        _report("Pixels", "none", XTERM_SIXEL if abilities.sixel else "")


def _ask_abilities() -> Abilities:
    """Ask the terminal what it can draw, in the same two rounds as the game."""
    decoder = Decoder()
    outbox = Outbox()
    # The system gives a cell's width first, but a terminal's answer gives its height first.
    cell_size = tty.cell_size() or ()
    abilities = Abilities().told(Answer("cell", cell_size[::-1]))
    with tty.raw_mode():
        abilities = abilities.told_all(_ask(decoder, modes.questions()))
        abilities = abilities.told_all(_ask(decoder, modes.image_questions(abilities, outbox)))
    outbox.clear()
    return abilities


def _ramps() -> Frame:
    """Return four strips, bright and dim hues and then dim and bright greys, to show banding."""
    across = np.linspace(0, 1, RAMP_WIDTH)
    channel_phases = np.arange(3)[:, None] / 3
    hues = 127 + 127 * np.cos(2 * np.pi * (across - channel_phases))
    greys = np.tile(255 * across, (3, 1))
    strips = np.stack([hues, hues * 0.7, greys * 0.7, greys], axis=1)
    return Frame.over(pack(strips.astype(np.float32)), Raster.of(RAMP_WIDTH, 2))


def _show(frame: Frame, display: Display) -> None:
    """Draw a frame in line with the findings. The terminal must be in raw mode."""
    cells = display.fit(frame)
    for row in range(cells.rows):
        rows = slice(row, row + 1)
        line = Frame(cells.glyph[rows], cells.fg[rows], cells.bg[rows])
        tty.write(b" " * TOPIC_WIDTH + encode_row(line, display.colors) + b"\r\n")


def _check_art(environment: Environment, *, has_own_wad: bool) -> None:
    library = environment.library
    if library is None:
        _report("Art", "none, so enemies are drawn as glyphs", HOW_TO_GET_SPRITES)
        return
    look = "sprites" if environment.sprites else "glyphs by choice; sprites are available"
    files = " over ".join(wad.path.name for wad in library.wads)
    _report("Art", f"{look}, from {files}")
    # Reading every track takes seconds, and Freedoom's own are known to play.
    music = music_decoders() if has_own_wad else {}
    skipped = library.survey(sounds_in_use(), music)
    for line in skipped[:MOST_SKIPPED]:
        _report("Skipped", line)
    if len(skipped) > MOST_SKIPPED:
        _report("Skipped", f"and {len(skipped) - MOST_SKIPPED} more")


def _check_sound(environment: Environment) -> None:
    speaker = environment.speaker
    with tty.quiet_errors():
        speaker.open()
        speaker.close()
    if speaker.status.startswith("playing"):
        cure = ""
    elif environment.library:
        cure = "supply a sound device, without ssh"
    else:
        cure = "supply the art"
    _report("Sound", speaker.status, cure)


def _check_keyboard(environment: Environment) -> None:
    """Say what the terminal reports of keys, and then let the user try some."""
    decoder = Decoder()
    with tty.raw_mode():
        try:
            answers = _ask(decoder, modes.KEYS_ON + modes.questions())
            releases = Reply("releases") in answers
            environment.take_notices()  # Those about the settings have been shown already.
            environment.check_keys(full_keyboard=releases)
            rows = [_row("Keys", notice) for notice in environment.notices]
            rows += _keyboard_rows(releases, synchronized=Reply("sync") in answers)
            for row in rows:
                tty.write(printable(row).encode() + b"\r\n")
            _echo_keys(decoder, answers)
        finally:
            tty.write(modes.KEYS_OFF + modes.ASK_DEVICE + b"\r\n")
            tty.swallow_reports(ANSWER_SECONDS)


def _keyboard_rows(releases: bool, synchronized: bool) -> list[str]:
    frames = "synchronized" if synchronized else "not synchronized: turns may tear"
    if releases:
        keyboard = [
            _row("Keyboard", "key releases are reported, so keys are truly held"),
            _row("", "The terminal may keep Shift+click: sprint with X if you click to fire"),
        ]
    else:
        keyboard = [
            _row("Keyboard", "no key releases, so held keys are guessed from their repeats"),
            _row("", "To improve: use a terminal with the kitty keyboard protocol,"),
            _row("", "or shorten the repeat delay (on X11: xset r rate 200 30)"),
        ]
    invitation = f"hold some keys; Q, Enter, Esc or {IDLE_SECONDS:g} s of quiet ends it"
    return [_row("Frames", frames), *keyboard, _row("Key test", invitation)]


def _echo_keys(decoder: Decoder, reports: list[Report]) -> None:
    """Show each key as it comes, starting with those among `reports`, until the user stops."""
    held: list[str] = []
    while True:
        for key in reports:
            if not isinstance(key, Key):
                continue
            if key.name in QUIT_KEYS and key.kind == "press":
                return
            if key.kind == "release":
                held = [identity for identity in held if identity != key.identity]
            elif key.identity not in held:
                held.append(key.identity)
            finding = f"{key.name} {key.kind}"
            if key.lasting:
                finding += f"; held: {' '.join(held) or 'none'}"
            tty.write(CLEAR_LINE + printable(_row("", finding)).encode())
        reports = _listen(decoder, IDLE_SECONDS)
        if not reports:
            return


def _ask(decoder: Decoder, questions: bytes) -> list[Report]:
    """Send questions to the terminal, which must be in raw mode, and return its answers."""
    # A terminal may print a question that it does not know, so the line is cleared afterwards.
    tty.write(questions + CLEAR_LINE)
    return _listen(decoder, ANSWER_SECONDS, until=Reply("device"))


def _listen(decoder: Decoder, seconds: float, until: Report | None = None) -> list[Report]:
    """Return the reports up to `until` or, without one, the first reports that come."""
    reports: list[Report] = []
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        data = tty.read(0.1)
        if data is None:  # The terminal has gone.
            break
        reports += decoder.feed(data) if data else decoder.give_up()
        if until in reports or (reports and until is None):
            break
    return reports
