"""A small chip synthesiser, for the scripts that make the sounds and the music."""

import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 22050
LOUDNESS = 0.17  # The root mean square of a sound's loudest 50 ms, where 1 is full scale.
CEILING = 0.8

Samples = list[float]
# The strength of each harmonic. Summing a few keeps the chip's tone without its harsh aliasing.
Voice = Callable[[int], float]


def square(harmonic: int) -> float:
    return harmonic % 2 / harmonic


def pulse(harmonic: int) -> float:
    return math.sin(harmonic * math.pi / 4) / harmonic


def triangle(harmonic: int) -> float:
    return (0, 1, 0, -1)[harmonic % 4] / harmonic**2


def hertz(note: str) -> float:
    """The pitch of a note such as A4 or F#5."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + ("#" in note) + 12 * int(note[-1])
    return 440 * math.pow(2, (semitone - 57) / 12)


def shaped(samples: Samples, decay: float, attack: float = 0.004) -> Samples:
    """Fade in, die away and fade out, so that neither end clicks."""
    last = len(samples) - 1
    return [
        sample * math.exp(-decay * n / last) * min(1, n / (attack * RATE), (last - n) / (0.012 * RATE))
        for n, sample in enumerate(samples)
    ]


def tone(voice: Voice, note: str, seconds: float, decay: float = 2, vibrato: float = 0) -> Samples:
    """One note, or a slide written as C4>G4."""
    start, end = hertz(note.split(">")[0]), hertz(note.split(">")[-1])
    harmonics = [(n, voice(n) * 0.88**n) for n in range(1, 16) if n * max(start, end) < 8000]
    count = int(seconds * RATE)
    phase = 0.0
    samples = []
    for at in range(count):
        wobble = 1 + vibrato * math.sin(math.tau * 7 * at / RATE)
        phase += math.tau * start * math.pow(end / start, at / count) * wobble / RATE
        samples.append(sum(strength * math.sin(n * phase) for n, strength in harmonics))
    return shaped(samples, decay)


def tune(voice: Voice, notes: str, step: float, last: float, vibrato: float = 0) -> Samples:
    """Notes `step` seconds apart, where `-` is a rest. The last one rings for `last` seconds."""
    *run, final = notes.split()
    samples: Samples = []
    for note in run:
        samples += rest(step) if note == "-" else tone(voice, note, step, 0.8)
    return samples + tone(voice, final, last, 2.8, vibrato)


def noise(seconds: float, start: float, end: float, decay: float = 4, attack: float = 0.004) -> Samples:
    """A hiss whose brightness, from 0 to 1, slides from `start` to `end`."""
    dice = random.Random(0)
    count = int(seconds * RATE)
    rough = smooth = 0.0
    samples = []
    for at in range(count):
        brightness = start + (end - start) * at / count
        rough += brightness * (dice.uniform(-2, 2) - rough)
        smooth += brightness * (rough - smooth)
        samples.append(smooth)
    return shaped(samples, decay, attack)


def rest(seconds: float) -> Samples:
    return [0.0] * int(seconds * RATE)


def mix(*layers: Samples) -> Samples:
    return [sum(layer[n] for layer in layers if n < len(layer)) for n in range(max(map(len, layers)))]


def echo(samples: Samples) -> Samples:
    return mix(samples, rest(0.09) + [sample * 0.25 for sample in samples])


def levelled(samples: Samples, level: float) -> Samples:
    window = RATE // 20
    power = max(sum(s * s for s in samples[at : at + window]) for at in range(0, len(samples), window // 8))
    gain = min(level * LOUDNESS / math.sqrt(power / window), CEILING / max(map(abs, samples)))
    return [sample * gain for sample in samples]


def write_wave(path: Path, samples: Samples) -> None:
    frames = [round(sample * 32767) for sample in samples]
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(frames), "NONE", ""))
        file.writeframes(struct.pack(f"{len(frames)}h", *frames))


def add(track: Samples, at: int, samples: Samples, gain: float = 1) -> None:
    """Mixes samples in. What runs past the end comes round to the start, so a loop has no seam."""
    fits = len(track) - at
    for start, part in ((at, samples[:fits]), (0, samples[fits:])):
        stretch = slice(start, start + len(part))
        track[stretch] = [old + new * gain for old, new in zip(track[stretch], part, strict=True)]
