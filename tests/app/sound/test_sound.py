import math
import sys

import numpy as np
import pytest

from app.sound.cues import Cue, cue_for
from app.sound.mixer import Mixer, stereo_gains
from app.sound.speaker import Speaker
from tests.drawn import facing_one, run, wait_for
from tests.looking import freedoom


def tone(level=0.2, frames=100):
    return np.full(frames, level, np.float32)


def heard(source, angle=0.0):
    mixer = Mixer()
    mixer.play(tone(), stereo_gains((0, 0), angle, source))
    return mixer.mix(1)[0].tolist()


def test_a_sound_comes_from_its_side_and_fades_with_distance():
    left, right = heard((0, 3))
    assert right > 2 * left > 0
    assert heard((0, 3), angle=math.pi) == [right, left]
    loudness = [heard((distance, 0))[0] for distance in (1, 6, 12, 30)]
    assert loudness == sorted(set(loudness), reverse=True)
    assert loudness[-1] == 0


def test_a_sound_runs_across_buffers_and_then_there_is_silence():
    mixer = Mixer()
    mixer.play(tone(), (1, 1))
    assert [np.count_nonzero(mixer.mix(64)[:, 0]) for _ in range(3)] == [64, 36, 0]


def test_many_loud_sounds_never_wrap_round_and_volume_scales_them():
    mixer = Mixer()
    for _ in range(30):
        mixer.play(tone(1.0), (1, 1))
    full = mixer.mix(1)[0, 0]
    assert full > 32_000
    heard = []
    for volume in (1, 0.5):
        mixer = Mixer()
        mixer.volume = volume
        mixer.play(tone(0.1), (1, 1))
        heard.append(mixer.mix(1)[0, 0])
    assert heard[1] == pytest.approx(heard[0] / 2, abs=2)


def test_a_type_wakes_with_its_own_cry_from_where_it_stands():
    world, foe = facing_one("caco", 9)
    assert cue_for(world, wait_for(world, "wake")) == Cue("CACSIT", foe.at)
    assert cue_for(world, run(world, fire=True)[0]) == Cue("PISTOL", None)


def test_the_devices_stream_is_the_mix():
    speaker = Speaker(freedoom())
    speaker.mixer.play(freedoom().sound("PISTOL", 22050), (1, 0))
    stream = speaker._stream()
    next(stream)
    left, right = np.frombuffer(stream.send(2000), np.int16).reshape(2000, 2).T
    assert (np.abs(left).max() > 3000, right.any()) == (True, False)


@pytest.mark.parametrize(("ssh", "status"), [("a b c d", "over ssh"), ("", "no sound device")])
def test_ssh_or_no_device_means_silence_and_not_a_word(monkeypatch, capfd, ssh, status):
    monkeypatch.setenv("SSH_CONNECTION", ssh)
    monkeypatch.delenv("SSH_TTY", raising=False)
    monkeypatch.setitem(sys.modules, "miniaudio", None)
    speaker, (world, _) = Speaker(freedoom()), facing_one("imp", 3)
    speaker.open()
    speaker.play(world, run(world, fire=True))
    assert status in speaker.status
    assert capfd.readouterr() == ("", "")
