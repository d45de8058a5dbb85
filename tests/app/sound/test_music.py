import io
import random
import time
from itertools import islice

import mido
import numpy as np
import pytest

from app.art.wad import LumpError
from app.sound.mixer import RATE, Mixer
from app.sound.music.band import Band
from app.sound.music.instruments import read_instruments
from app.sound.music.performance import perform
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


def played(data, seconds):
    instruments = freedoom().lump(INSTRUMENTS, read_instruments)
    return np.hstack(list(islice(perform(read_score(data), instruments), seconds * 10))).mean(
        axis=0
    )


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


def test_each_level_of_the_campaign_has_its_own_track():
    assert len({TITLE, *map(track_for, range(1, 21))}) == 21
    assert all(freedoom().lump(name, bytes).startswith(b"MThd") for name in (TITLE, *LEVELS))


def test_the_band_fills_the_mixer_and_stops_when_asked():
    mixer = Mixer()
    band, deadline = Band(freedoom(), mixer), time.monotonic() + 30
    band.play(TITLE)
    while mixer.music_queued < RATE // 2 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert np.abs(mixer.mix(RATE // 2)).max() > 1000
    band.play(None)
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
