"""Synthesise the big screen's loops: `python -m tools.make_music [FOLDER]` rewrites assets/music/.

A part is written a bar to a string, in eighth notes. A dot holds the note before it, and a dash is a rest.
"""

import argparse
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .synth import RATE, Samples, Voice, add, levelled, mix, noise, pulse, square, tone, triangle, write_wave

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "music"
LEVEL = 0.7  # Under the sounds, which must be heard over it.

# Each chord's root for the bass, and its three notes for the arpeggio.
CHORDS = {
    "C": ("C", "C4 E4 G4"),
    "Dm": ("D", "D4 F4 A4"),
    "Em": ("E", "B3 E4 G4"),
    "E": ("E", "B3 E4 G#4"),
    "F": ("F", "C4 F4 A4"),
    "G": ("G", "B3 D4 G4"),
    "Am": ("A", "C4 E4 A4"),
    "D": ("D", "D4 F#4 A4"),
    "B": ("B", "B3 D#4 F#4"),
}


class Piece(NamedTuple):
    tempo: int
    lead: Voice
    bars: tuple[tuple[str, str], ...]  # Each one's chord and tune.
    bass: str  # By eighth note, the octave in which the root is played.
    arpeggio: str  # By eighth note, which of the chord's notes.
    drums: str  # By eighth note: k is the kick, s the snare and h the hi-hat.


LOBBY = Piece(
    120,
    pulse,
    (
        ("C", "E5 . G5 . - E5 D5 C5"),
        ("Am", "A4 . C5 E5 . . - -"),
        ("F", "F5 . A5 . - F5 E5 D5"),
        ("G", "B4 . D5 G5 . . - -"),
        ("C", "E5 . G5 . - C6 B5 G5"),
        ("Am", "A5 . E5 C5 . . D5 E5"),
        ("Dm", "F5 . D5 . B4 . D5 ."),
        ("C", "C5 . . . - - - -"),
        ("F", "- A4 C5 F5 . . E5 F5"),
        ("G", "G5 . . D5 . . - -"),
        ("Em", "- G4 B4 E5 . . D5 E5"),
        ("Am", "A5 . . E5 . . - -"),
        ("Dm", "- F5 E5 D5 A5 . F5 ."),
        ("Em", "- G5 F5 E5 B5 . G5 ."),
        ("F", "A5 . G5 . F5 . E5 ."),
        ("G", "D5 . . . - G4 B4 D5"),
    ),
    "2 - 3 2 - 2 3 -",
    "- 1 - 2 - 1 0 2",
    "k h s h k k s h",
)
THINKING = Piece(
    96,
    triangle,
    (
        ("Am", "E5 - - A5 - - G#5 -"),
        ("Am", "E5 . . . - - C5 D5"),
        ("F", "C5 - - F5 - - E5 -"),
        ("E", "B4 . . . - - - -"),
        ("Am", "E5 - - A5 - - B5 -"),
        ("Dm", "A5 . F5 . - - D5 E5"),
        ("F", "F5 - E5 - D5 - C5 -"),
        ("E", "B4 . . . G#4 . - -"),
    ),
    "2 - - 2 - - 3 -",
    "0 2 1 2 0 2 1 2",
    "k - h - k - h h",
)
PAINTING = Piece(
    140,
    square,
    (
        ("Em", "E5 - E5 G5 - E5 B5 ."),
        ("Em", "A5 G5 E5 D5 E5 . - -"),
        ("C", "E5 - E5 G5 - E5 C6 ."),
        ("D", "A5 . F#5 D5 . E5 F#5 ."),
        ("Em", "G5 - G5 B5 - G5 E5 ."),
        ("G", "D5 G5 B5 G5 A5 . - -"),
        ("Am", "C6 B5 A5 E5 - A5 G5 E5"),
        ("B", "F#5 . D#5 . B4 . - -"),
    ),
    "2 3 2 3 2 3 2 3",
    "0 1 2 1 0 1 2 1",
    "k h s k k h s h",
)
PIECES = {
    "lobby": LOBBY,
    "thinking": THINKING,
    "thinking-fast": THINKING._replace(tempo=150, bars=THINKING.bars[4:], drums="k h s h k h s h"),
    "painting": PAINTING,
    "painting-fast": PAINTING._replace(tempo=180),
}

note = cache(tone)


@cache
def drum(letter: str) -> Samples:
    if letter == "k":
        return tone(triangle, "D3>D1", 0.11, 2.5)
    if letter == "s":
        return [0.55 * sample for sample in mix(noise(0.1, 0.8, 0.5), tone(triangle, "G3>D3", 0.05, 4))]
    return [0.14 * sample for sample in noise(0.03, 1, 0.9)]


def rendered(piece: Piece) -> Samples:
    step = round(RATE * 30 / piece.tempo)
    eighth = step / RATE
    track = [0.0] * (step * 8 * len(piece.bars))
    for bar, (chord, melody) in enumerate(piece.bars):
        root, notes = CHORDS[chord]
        tune = melody.split()
        parts = zip(tune, piece.bass.split(), piece.arpeggio.split(), piece.drums.split(), strict=True)
        for beat, (lead, octave, place, hit) in enumerate(parts):
            at = (bar * 8 + beat) * step
            if lead not in "-.":
                held = next((n for n, later in enumerate(tune[beat + 1 :], 1) if later != "."), 8 - beat)
                sound = note(piece.lead, lead, held * eighth, 1.4, 0.004)
                add(track, at, sound, 0.5)
                add(track, (at + step * 3 // 2) % len(track), sound, 0.1)
            if octave != "-":
                add(track, at, note(triangle, root + octave, eighth, 1.2), 0.8)
            if place != "-":
                add(track, at, note(pulse, notes.split()[int(place)], eighth, 3), 0.22)
            if hit != "-":
                add(track, at, drum(hit), 0.7)
    return levelled(track, LEVEL)


def write_music(folder: Path) -> None:
    for name, piece in PIECES.items():
        write_wave(folder / f"{name}.wav", rendered(piece))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Synthesise the big screen's music.")
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    write_music(parser.parse_args().folder)
