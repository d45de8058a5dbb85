import math
import sys

import numpy as np
import pytest

from app.sound.alarm import Alarm
from app.sound.cues import Cue, cue_for, handling_cue, sounds_in_use
from app.sound.mixer import RATE, Mixer, from_behind, is_behind, stereo_gains
from app.sound.speaker import Speaker
from core.catalog.weapons import WEAPONS
from tests.drawn import draw, enemy, facing_one, hall, run, wait_for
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


def test_every_weapon_has_a_sound_of_its_own_and_the_art_has_them_all():
    for missiles in (False, True):
        world = draw(hall(), missiles=missiles)
        shots = {cue_for(world, {"kind": "shot", "weapon": name}).sound for name in WEAPONS}
        assert len(shots) == len(WEAPONS)
    assert [name for name in sounds_in_use() if freedoom().sound(name, RATE) is None] == []


def test_a_change_of_weapon_and_the_end_of_a_reload_are_each_heard_once():
    world = draw(hall(), weapons=["chainsaw"])
    heard = []
    for command in [{"weapon": 1}, {"fire": True}, {"reload": True}, *[{}] * 90, {"weapon": 4}]:
        run(world, **command)
        heard.append(handling_cue(world.player))
    assert [cue.sound for cue in heard if cue] == ["DBLOAD", "DBCLS", "SAWUP"]


def test_a_sound_from_behind_loses_its_treble_and_keeps_its_bass():
    assert [is_behind((0, 0), 0, at) for at in ((3, 0), (0, 3), (-3, 1), None)] == [0, 0, 1, 0]
    seconds = np.arange(2000, dtype=np.float32) / RATE
    bass, treble = (from_behind(np.sin(math.tau * hertz * seconds)) for hertz in (300, 4000))
    assert bass.std() > 0.65
    assert treble.std() < 0.05


def test_a_rapid_gun_does_not_cut_off_other_sounds():
    mixer = Mixer()
    mixer.play(tone(), (1, 0))
    shot = tone()
    for _ in range(30):
        mixer.play(shot, (0, 1))
        mixer.mix(1)
    assert mixer.mix(1)[0, 0] > 0


def test_enemies_that_stay_behind_you_are_announced_once_each_and_not_together():
    behind = [enemy("imp", (6.5, y), "aware") for y in (7.5, 9.5)]
    world = draw(hall(17, 17, (8, 8)), enemies=behind)
    for foe in world.enemies:
        foe.speed = 0
    alarm = Alarm()
    heard = []
    for _ in range(600):
        run(world)
        if cue := alarm.cue(world):
            heard.append((world.tick, cue.at))
    assert sorted(at for _, at in heard) == [foe.at for foe in world.enemies]
    assert heard[1][0] - heard[0][0] >= 180
