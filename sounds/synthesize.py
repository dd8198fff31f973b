"""Writes the sound effects as 16-bit mono WAV files.

A signal is an array of samples of any scale; `_mastered` gives it its loudness and clean edges.
Times are in seconds and pitches in hertz.
"""

import random
import wave
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
FADE_IN = 0.001
FADE_OUT_SHARE = 0.25  # of a sound's length

Signal = NDArray[np.float64]


def tick() -> Signal:
    """A clock's dry beat: two modes of a small wooden block."""
    time = _times(0.05)
    return _partial(time, 1050, decay=0.009) + 0.4 * _partial(time, 2750, decay=0.004)


def reveal() -> Signal:
    """A soft, low tap."""
    time = _times(0.045)
    return _glide(time, 560, 380) * np.exp(-time / 0.011)


def number(value: int) -> Signal:
    """A marimba's note, a step higher for each number. The scale is pentatonic, so any run is a tune."""
    time, pitch = _times(0.16), _pentatonic(value - 1)
    return _partial(time, pitch, decay=0.04) + 0.25 * _partial(time, 4 * pitch, decay=0.012)


def sweep() -> Signal:
    """Those notes in a quick run upward, over a breath of air."""
    time = _times(0.4)
    air = _noise(time, cutoff=2500, seed=4) * np.sin(np.pi * time / time[-1]) ** 2
    return _mixed(0.4, [(0, air / 20), *((0.03 * step, number(step + 1)) for step in range(8))])


def flag() -> Signal:
    """A rising blip."""
    time = _times(0.07)
    return _glide(time, 620, 1100) * np.exp(-time / 0.025)


def win() -> Signal:
    """Chimes that run up a C major chord and leave it ringing."""
    starts_and_pitches = [
        (0.00, 523.25),
        (0.08, 659.26),
        (0.16, 783.99),
        (0.24, 1046.50),
        (0.40, 783.99),
        (0.48, 523.25),
        (0.48, 1046.50),
        (0.48, 1318.51),
    ]
    return _mixed(1.15, [(start, _chime(_times(1.15), pitch)) for start, pitch in starts_and_pitches])


def record() -> Signal:
    """A fanfare: three short calls, a step up, and a held C major chord with chimes above it."""
    calls = [(0.13 * beat, 0.11, [392.0, 523.25]) for beat in range(3)]
    calls += [(0.39, 0.36, [523.25, 659.26]), (0.78, 0.16, [587.33, 698.46])]
    calls += [(0.96, 1.0, [261.63, 523.25, 659.26, 783.99])]
    brass = [(start, _horn(_times(length), pitch)) for start, length, pitches in calls for pitch in pitches]
    chimes = [(0.96 + 0.07 * step, _chime(_times(1), _pentatonic(step + 7))) for step in range(7)]
    return _mixed(2.1, brass + chimes)


def lose() -> Signal:
    """An explosion: a crack, a roar that small speakers can play, a rumble and a thump."""
    time = _times(1.1)
    crack = _noise(time, cutoff=4000, seed=1) * np.exp(-time / 0.04)
    roar = _noise(time, cutoff=800, seed=2) * np.exp(-time / 0.19)
    rumble = _noise(time, cutoff=170, seed=3) * np.exp(-time / 0.33)
    thump = _glide(time, 95, 10) * np.exp(-time / 0.14)
    return np.tanh(0.3 * crack + 0.4 * roar + 0.5 * rumble + 0.7 * thump)


def chain() -> Signal:
    """The explosion, and then smaller ones, ever further off."""
    time, later = _times(0.3), []
    for count, start in enumerate((0.24, 0.41, 0.53, 0.7, 0.81, 0.97, 1.1, 1.28)):
        pop = _noise(time, cutoff=1300 - 110 * count, seed=5 + count) * np.exp(-time / 0.05)
        later.append((start, (0.3 * pop + 0.5 * _glide(time, 150, 40) * np.exp(-time / 0.07)) * 0.84**count))
    return np.tanh(_mixed(1.7, [(0, lose()), *later]))


# Each sound with its peak, as a share of full scale. Those heard all game long are the quietest.
SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {
    "tick": (tick, 0.25),
    "reveal": (reveal, 0.16),
    "flag": (flag, 0.16),
    "win": (win, 0.55),
    "lose": (lose, 0.7),
    "sweep": (sweep, 0.22),
    "chain": (chain, 0.7),
    "record": (record, 0.6),
    **{f"number-{value}": (partial(number, value), 0.16) for value in range(1, 9)},
}


def _times(length: float) -> Signal:
    return np.arange(round(length * RATE), dtype=np.float64) / RATE


def _pentatonic(step: int) -> float:
    """Counted from the G above middle C."""
    return float(392 * 2 ** (step // 5 + (0, 2, 5, 7, 9)[step % 5] / 12))


def _mixed(length: float, parts: list[tuple[float, Signal]]) -> Signal:
    """Each part from its start, as far as it fits."""
    whole = np.zeros_like(_times(length))
    for start, part in parts:
        room = whole[round(start * RATE) :][: len(part)]
        room += part[: len(room)]
    return whole


def _horn(time: Signal, pitch: float) -> Signal:
    overtones = np.sum([np.sin(2 * np.pi * pitch * n * time) / n**1.3 for n in range(1, 8)], axis=0)
    return np.asarray(overtones * _ramp(time / 0.003) * _ramp((time[-1] - time) / (0.4 * time[-1])))


def _partial(time: Signal, pitch: float, decay: float) -> Signal:
    return np.sin(2 * np.pi * pitch * time) * np.exp(-time / decay)


def _glide(time: Signal, first_pitch: float, last_pitch: float) -> Signal:
    cycles = np.cumsum(np.linspace(first_pitch, last_pitch, len(time))) / RATE
    return np.sin(2 * np.pi * cycles)


def _chime(time: Signal, pitch: float) -> Signal:
    """A struck note whose overtones die first."""
    note = _partial(time, pitch, decay=0.18)
    note += 0.3 * _partial(time, 2 * pitch, decay=0.1)
    note += 0.15 * _partial(time, 3 * pitch, decay=0.06)
    return note * _ramp(time / 0.004)


def _noise(time: Signal, cutoff: float, seed: int) -> Signal:
    """Noise of unit power, from the lowest audible pitch up to `cutoff`."""
    # Python promises the same random() sequence in every version; numpy's Generator does not.
    source = random.Random(seed)
    spectrum = np.fft.rfft([source.random() - 0.5 for _ in time])
    pitches = np.fft.rfftfreq(len(time), 1 / RATE)
    gain = _ramp(pitches / 50) / (1 + (pitches / cutoff) ** 2)
    noise = np.fft.irfft(spectrum * gain, len(time))
    return np.asarray(noise / noise.std())


def _ramp(progress: NDArray[np.floating]) -> Signal:
    """Rises smoothly from 0 to 1 as `progress` does, and stays there."""
    return np.asarray(np.sin(np.clip(progress, 0, 1) * np.pi / 2) ** 2)


def _mastered(signal: Signal, peak: float) -> NDArray[np.int16]:
    """Faded at both ends, since a jump from or to silence is heard as a click."""
    time = np.arange(len(signal)) / RATE
    faded = signal * _ramp(time / FADE_IN) * _ramp(time[::-1] / (FADE_OUT_SHARE * time[-1]))
    return np.asarray(np.rint(faded / np.abs(faded).max() * peak * 32767), "<i2")


def write_all(folder: Path) -> None:
    for name, (sound, peak) in SOUNDS.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(_mastered(sound(), peak).tobytes())


if __name__ == "__main__":
    write_all(Path(__file__).parent)
