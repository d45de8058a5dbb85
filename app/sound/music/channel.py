"""One of MIDI's sixteen channels: turns its messages into notes, and changes of level."""

from dataclasses import dataclass
from typing import Any, NamedTuple

DRUM_CHANNEL = 9
# A velocity or a volume, as a share of its greatest, is raised to this power to give an amplitude.
LOUDNESS_EXPONENT = 1.5

# These are the numbers of the controllers that are followed.
_DATA_COARSE = 6
_VOLUME = 7
_PAN = 10
_EXPRESSION = 11
_DATA_FINE = 38
_PEDAL = 64
_NRPN_FINE = 98
_NRPN_COARSE = 99
_RPN_FINE = 100
_RPN_COARSE = 101
_RESET_CONTROLLERS = 121
_ALL_NOTES_OFF = 123

# A registered parameter (RPN) is chosen by two controllers, and then set by the two for data.
_BEND_RANGE = (0, 0)
_FINE_TUNING = (0, 1)
_COARSE_TUNING = (0, 2)

_CENTRE = 64
_GREATEST = 127
_WHEEL_TRAVEL = 8192
# "Reset All Controllers" restores these. It leaves the volume, the pan and the parameters alone.
_RESET_VALUES = {_EXPRESSION: _GREATEST, _PEDAL: 0, _RPN_COARSE: _GREATEST, _RPN_FINE: _GREATEST}


@dataclass(slots=True)
class Note:
    """A note as it was played. Times are in seconds."""

    start: float
    channel: int
    key: int
    # A note with no program is a drum, which its key chooses.
    program: int | None
    # This comes from the velocity alone. The channel's level is applied as the note sounds.
    loudness: float
    # Each bend is a time into the note and a number of semitones. The first is at time 0.
    bends: list[tuple[float, float]]
    length: float = 0.0


class Level(NamedTuple):
    """A channel's amplitude from `time` on, and its pan, from -1 at the left to 1 at the right."""

    time: float
    gain: float
    pan: float


class Channel:
    """Takes the channel's messages in order, and collects its `notes` and its `levels`."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._program = 0
        self._wheel = 0
        self._controls = {_VOLUME: 100, _PAN: _CENTRE} | _RESET_VALUES
        # Each parameter has a coarse and a fine part. The range's are semitones and cents.
        self._parameters = {
            _BEND_RANGE: (2, 0),
            _FINE_TUNING: (_CENTRE, 0),
            _COARSE_TUNING: (_CENTRE, 0),
        }
        # Data goes to whichever kind of parameter was chosen last, and other kinds are ignored.
        self._registered_is_chosen = True
        self._sounding: dict[int, Note] = {}
        # These keys are up, but their notes go on while the pedal is down.
        self._released: set[int] = set()
        self.notes: list[Note] = []
        self.levels = [self._level(0.0)]

    def take(self, message: Any, now: float) -> None:
        """Follow one of mido's messages, which comes `now` seconds into the track."""
        if message.type == "note_on" and message.velocity:
            self._strike(message.note, message.velocity, now)
        elif message.type in ("note_on", "note_off"):
            self._released.add(message.note)
        elif message.type == "program_change":
            self._program = message.program
        elif message.type == "pitchwheel":
            self._wheel = message.pitch
            self._bend_notes(now)
        elif message.type == "control_change":
            self._control(message.control, message.value)
            self._bend_notes(now)
            self._record_level(now)
        if self._controls[_PEDAL] < _CENTRE:
            while self._released:
                self._end(self._released.pop(), now)

    def end_all(self, now: float) -> None:
        for key in list(self._sounding):
            self._end(key, now)

    def _strike(self, key: int, velocity: int, now: float) -> None:
        self._end(key, now)
        self._released.discard(key)
        note = Note(
            start=now,
            channel=self._number,
            key=key,
            program=None if self._number == DRUM_CHANNEL else self._program,
            loudness=(velocity / _GREATEST) ** LOUDNESS_EXPONENT,
            bends=[(0.0, self._bend())],
        )
        self._sounding[key] = note
        self.notes.append(note)

    def _end(self, key: int, now: float) -> None:
        note = self._sounding.pop(key, None)
        if note is not None:
            note.length = now - note.start

    def _control(self, control: int, value: int) -> None:
        self._controls[control] = value
        if control in (_RPN_COARSE, _RPN_FINE):
            self._registered_is_chosen = True
        elif control in (_NRPN_COARSE, _NRPN_FINE):
            self._registered_is_chosen = False
        elif control in (_DATA_COARSE, _DATA_FINE):
            self._enter_data(control, value)
        elif control == _RESET_CONTROLLERS:
            self._controls |= _RESET_VALUES
            self._wheel = 0
        elif control == _ALL_NOTES_OFF:
            self._released.update(self._sounding)

    def _enter_data(self, control: int, value: int) -> None:
        chosen = (self._controls[_RPN_COARSE], self._controls[_RPN_FINE])
        if not self._registered_is_chosen or chosen not in self._parameters:
            return
        if control == _DATA_COARSE:
            # MIDI 1.0 has a new coarse part clear the fine one.
            self._parameters[chosen] = (value, 0)
        else:
            coarse, _ = self._parameters[chosen]
            self._parameters[chosen] = (coarse, value)

    def _bend(self) -> float:
        """Return the semitones by which the wheel and the tuning now shift the channel's notes."""
        semitones, cents = self._parameters[_BEND_RANGE]
        wheel = self._wheel / _WHEEL_TRAVEL * (semitones + cents / 100)
        coarse_tuning = self._parameters[_COARSE_TUNING][0] - _CENTRE
        high, low = self._parameters[_FINE_TUNING]
        fine_tuning = (high + low / 128 - _CENTRE) / _CENTRE
        return wheel + coarse_tuning + fine_tuning

    def _bend_notes(self, now: float) -> None:
        bend = self._bend()
        for note in self._sounding.values():
            _, last_bend = note.bends[-1]
            if bend != last_bend:
                note.bends.append((now - note.start, bend))

    def _level(self, now: float) -> Level:
        share = self._controls[_VOLUME] * self._controls[_EXPRESSION] / _GREATEST**2
        pan = self._controls[_PAN] / _CENTRE - 1
        return Level(now, share**LOUDNESS_EXPONENT, pan)

    def _record_level(self, now: float) -> None:
        level = self._level(now)
        last = self.levels[-1]
        if (level.gain, level.pan) != (last.gain, last.pan):
            self.levels.append(level)
