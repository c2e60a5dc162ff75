"""Synthesise the arcade's sounds: `python tools/make_sounds.py [FOLDER]` rewrites assets/sounds/."""

import argparse
import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 22050
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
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


def sounds() -> dict[str, tuple[float, Samples]]:
    """Each sound and its level. Those heard many times a minute sit below the rest."""
    fanfare = mix(
        tune(pulse, "G4 C5 E5 G5 - E5 G5 C6", 0.095, 0.6, 0.006),
        tune(triangle, "E4 G4 C5 E5 - C5 D5 E5", 0.095, 0.6),
        tune(triangle, "C3 G3 C3", 0.3325, 0.6),
    )
    clash = mix(noise(0.4, 0.8, 0.1), tone(square, "F#3>C3", 0.42, 3), tone(pulse, "G3>C#3", 0.42, 3))
    warmth = mix(tune(triangle, "C5 E5 G5 C6", 0.08, 0.36), tune(triangle, "C4 E4", 0.24, 0.36))
    lament = mix(tune(pulse, "G4 F4 D#4 D4 C4", 0.16, 0.55, 0.012), tune(triangle, "D#3 G3 C3", 0.32, 0.55))
    return {
        "steal": (1, echo(tune(pulse, "E4 - G4 - A#4 A4 D#5>E5", 0.055, 0.24, 0.012))),
        "share": (1, echo(warmth)),
        "lose": (1, tune(pulse, "A#4>A4 G#4>G4 F#4>C#4", 0.16, 0.42, 0.025)),
        "both_steal": (1, clash),
        "click": (0.55, tune(square, "E5 A5", 0.022, 0.045)),
        "move": (0.2, tone(triangle, "E5", 0.04)),
        "error": (0.85, tune(square, "D#4 - A3", 0.06, 0.18)),
        "join": (0.85, echo(tune(triangle, "G4 C5 G5", 0.065, 0.18))),
        "ready": (0.85, tune(pulse, "D5 A5", 0.07, 0.18)),
        "tick": (0.5, tone(triangle, "A5", 0.06, 3)),
        "go": (1, mix(tone(square, "A5", 0.42, 2.5, 0.004), tone(triangle, "A4", 0.42))),
        "flip": (0.7, mix(noise(0.13, 0.15, 0.7, 1, 0.04), tone(triangle, "C4>C6", 0.13))),
        "coin": (0.6, tune(square, "G5 C6 G6", 0.032, 0.16)),
        "lock": (0.7, mix(noise(0.03, 0.6, 0.3), tune(square, "G4 D4", 0.04, 0.08))),
        "claim": (0.9, echo(tune(pulse, "C4>C5 G5 C6", 0.05, 0.14))),
        "wipe": (0.7, noise(0.28, 0.6, 0.08, 1.5, 0.05)),
        "denied": (0.8, tune(pulse, "F3 - F3>E3", 0.05, 0.1)),
        "win": (1, echo(fanfare)),
        "defeat": (1, lament),
        "right": (1, echo(tune(square, "E5 G#5 B5 E6", 0.06, 0.26))),
        "wrong": (1, mix(tune(square, "D4 G#3", 0.14, 0.34), tune(triangle, "G#3 D3", 0.14, 0.34))),
        "pump": (0.85, mix(tone(triangle, "A4>A2", 0.12, 2.5), noise(0.03, 0.3, 0.1))),
        "chat": (0.5, tune(triangle, "B5 F#6", 0.045, 0.09)),
    }


def levelled(samples: Samples, level: float) -> Samples:
    window = RATE // 20
    power = max(sum(s * s for s in samples[at : at + window]) for at in range(0, len(samples), window // 8))
    gain = min(level * LOUDNESS / math.sqrt(power / window), CEILING / max(map(abs, samples)))
    return [sample * gain for sample in samples]


def write_sounds(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (level, samples) in sounds().items():
        frames = [round(sample * 32767) for sample in levelled(samples, level)]
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, len(frames), "NONE", ""))
            file.writeframes(struct.pack(f"{len(frames)}h", *frames))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Synthesise the arcade's sounds.")
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    write_sounds(parser.parse_args().folder)
