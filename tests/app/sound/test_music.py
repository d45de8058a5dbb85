import io
import random
import re
import time
from itertools import islice

import mido
import numpy as np
import pytest

from app.art.wad import LumpError, write_wad
from app.cli import run
from app.sound.mixer import RATE, Mixer
from app.sound.music.instruments import read_instruments
from app.sound.music.performance import perform
from app.sound.music.player import MusicPlayer
from app.sound.music.score import read_score
from app.sound.music.tracks import INSTRUMENTS, LEVELS, TITLE, track_for
from tests.app.storage.test_released_formats import mutations
from tests.looking import freedoom

FLUTE = 73


def midi(*messages):
    """480 ticks to a beat, and two beats to a second."""
    file, data = mido.MidiFile(), io.BytesIO()
    file.add_track().extend([mido.Message("program_change", program=FLUTE), *messages])
    file.save(file=data)
    return data.getvalue()


def note(key, ticks=960):
    return mido.Message("note_on", note=key, velocity=127), mido.Message(
        "note_off", note=key, time=ticks
    )


def controls(*pairs, time=0):
    """Return control changes that all come at once, `time` ticks after the message before."""
    messages = [mido.Message("control_change", control=c, value=v) for c, v in pairs]
    messages[0].time = time
    return messages


def played_in_stereo(data, seconds):
    instruments = freedoom().lump(INSTRUMENTS, read_instruments)
    blocks = islice(perform(read_score(data), instruments), seconds * 10)
    return np.hstack(list(blocks))


def played(data, seconds):
    return played_in_stereo(data, seconds).mean(axis=0)


def loudness(sound, second):
    return sound[int((second + 0.3) * RATE) : int((second + 0.8) * RATE)].std()


def pitch(sound, second):
    part = sound[int((second + 0.3) * RATE) : int((second + 0.8) * RATE)]
    return np.abs(np.fft.rfft(part * np.hanning(len(part)), RATE)).argmax()


def test_notes_sound_at_their_pitch_and_time_and_the_track_loops():
    sound = played(midi(*note(69), *note(76)), 4)
    assert [pitch(sound, second) for second in range(4)] == pytest.approx([440, 659] * 2, abs=4)


def test_tempo_bends_and_the_pedal_are_followed():
    down, up = (
        mido.Message("control_change", control=64, value=v, time=t) for v, t in ((127, 0), (0, 480))
    )
    data = midi(
        mido.MetaMessage("set_tempo", tempo=1_000_000),
        mido.Message("pitchwheel", pitch=8191),
        down,
        *note(69, 480),
        up,
    )
    assert [one.length for one in read_score(data).notes] == [2]
    assert pitch(played(data, 1), 0) == pytest.approx(494, abs=4)


RANGE = ((101, 0), (100, 0))
OCTAVE_RANGE = (*RANGE, (6, 12))


@pytest.mark.parametrize(
    ("setup", "semitones"),
    [
        pytest.param(OCTAVE_RANGE, 12, id="an octave"),
        pytest.param((*RANGE, (6, 4), (38, 50)), 4.5, id="with cents"),
        pytest.param((*RANGE, (38, 50), (6, 4)), 4, id="semitones clear the cents"),
        pytest.param(((6, 12),), 2, id="no parameter chosen"),
        pytest.param((*OCTAVE_RANGE, (101, 127), (100, 127), (6, 1)), 12, id="null parameter"),
        pytest.param((*OCTAVE_RANGE, (99, 1), (98, 8), (6, 1)), 12, id="a maker's parameter"),
        pytest.param((*OCTAVE_RANGE, (121, 0), (6, 1)), 12, id="a reset keeps the range"),
        pytest.param(((101, 0), (100, 2), (6, 67)), 5, id="coarse tuning"),
        pytest.param(((101, 0), (100, 1), (6, 96)), 2.5, id="fine tuning"),
    ],
)
def test_a_full_bend_reaches_as_far_as_the_track_says(setup, semitones):
    data = midi(*controls(*setup), mido.Message("pitchwheel", pitch=8191), *note(69))
    assert pitch(played(data, 1), 0) == pytest.approx(440 * 2 ** (semitones / 12), abs=4)


def test_a_held_note_follows_the_wheel_the_range_and_a_reset():
    on, off = note(69)
    data = midi(
        on,
        mido.Message("pitchwheel", pitch=-8192, time=960),
        *controls(*OCTAVE_RANGE, time=960),
        *controls((121, 0), time=960),
        off,
    )
    sound = played(data, 4)
    pitches = [pitch(sound, second) for second in range(4)]
    assert pitches == pytest.approx([440, 392, 220, 440], abs=4)


@pytest.mark.parametrize("control", [7, 11], ids=["volume", "expression"])
def test_a_held_note_follows_its_channel_s_level_without_a_click(control):
    on, off = note(69)
    data = midi(
        *controls((control, 0)),
        on,
        *controls((control, 127), time=960),
        *controls((control, 64), time=960),
        off,
    )
    sound = played(data, 4)
    silent, full, half, looped = (loudness(sound, second) for second in range(4))
    assert (silent, looped) == (0, 0)
    assert half / full == pytest.approx((64 / 127) ** 1.5, rel=0.05)
    steps = np.abs(np.diff(sound))
    assert steps.max() <= 1.1 * steps[int(1.1 * RATE) : int(1.9 * RATE)].max()


def test_a_held_note_follows_the_pan_of_its_own_channel_only():
    on, off = note(69)
    elsewhere = mido.Message("control_change", channel=1, control=7, value=0)
    data = midi(*controls((10, 0)), elsewhere, on, *controls((10, 127), time=960), off)
    left, right = played_in_stereo(data, 2)
    assert loudness(left, 0) > 1.5 * loudness(right, 0) > 0
    assert loudness(right, 1) > 1.5 * loudness(left, 1) > 0


def test_the_doctor_says_which_of_an_add_on_s_music_is_skipped_and_why(tmp_path, capsys):
    good = midi(*note(69))
    keyed = midi(mido.MetaMessage("key_signature", key="C"), *note(69))
    lumps = {
        "D_RUNNIN": b"MUS\x1a" + bytes(20),
        "D_STALKS": b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + good,
        "D_COUNTD": keyed.replace(b"\xff\x59\x02\x00", b"\xff\x59\x02\x09"),
        "D_BETWEE": good,
        "D_DOOM": b"OggS" + bytes(20),
        "D_DM2INT": good[:-9],
        "GENMIDI": b"#OPL_II#",
    }
    write_wad(tmp_path / "music.wad", lumps.items())
    assert run(["doctor", "--wad", str(tmp_path / "music.wad")]) == 0
    assert re.findall(r"Skipped +([^,;\n]+)", capsys.readouterr().out) == [
        "D_COUNTD: it names a key signature that does not exist",
        "D_DM2INT: it is a damaged MIDI file",
        "D_DOOM: it is not a MIDI file",
        "D_RUNNIN: it is in Doom's MUS format",
        "D_STALKS: it is RIFF MIDI (.rmi)",
        "GENMIDI: it is not a table of OPL instruments",
    ]


def test_each_level_of_the_campaign_has_its_own_track():
    assert len({TITLE, *map(track_for, range(1, 21))}) == 21
    assert all(freedoom().lump(name, bytes).startswith(b"MThd") for name in (TITLE, *LEVELS))


def test_the_player_fills_the_mixer_and_stops_when_asked():
    mixer = Mixer()
    player = MusicPlayer(freedoom(), mixer)
    deadline = time.monotonic() + 30
    player.play(TITLE)
    while mixer.music_queued < RATE // 2 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert np.abs(mixer.mix(RATE // 2)).max() > 1000
    player.play(None)
    mixer.mix(RATE // 10)
    assert not mixer.mix(RATE).any()


def test_a_mutated_track_or_instrument_plays_or_is_refused():
    track, table, refused = (
        midi(*note(69), *note(30), *note(120)),
        freedoom().lump(INSTRUMENTS, bytes),
        0,
    )
    for variant in mutations(track, 150):
        try:
            assert np.isfinite(played(variant, 1)).all()
        except LumpError:
            refused += 1
    assert refused > 30
    for seed in range(30):
        instruments = read_instruments(table[:8] + random.Random(seed).randbytes(len(table)))
        assert np.isfinite(
            np.hstack(list(islice(perform(read_score(track), instruments), 25)))
        ).all()
