"""Plays the sounds in assets/sounds/ and the loops in assets/music/, or nothing when there is no audio device."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO

import pygame

from .art import ASSETS

_RATE = 22050
# 23 ms: short enough to feel instant, and long enough that the idle mixer seldom wakes.
_BUFFER = 512
# More copies of a sound than this, as in a shower of coins, would add up and clip.
_MAX_COPIES = 2
_FADE_MILLISECONDS = 200
_STDERR = 2


class Speaker:
    """Opens the audio device for the first sound that can be heard, so starting up never waits for it.

    A thread would not help: pygame holds the interpreter lock while it opens the device.
    """

    def __init__(self, volume: float, muted: bool) -> None:
        self._volume = volume
        self._muted = muted
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._off = False
        self._music: tuple[str, pygame.mixer.Sound] | None = None

    @property
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = volume
        self._adjust()

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        self._adjust()

    def play(self, name: str) -> None:
        if not self._level() or not self._open():
            return
        if name not in self._sounds:
            recording = (ASSETS / "sounds" / f"{name}.wav").read_bytes()
            self._sounds[name] = pygame.mixer.Sound(BytesIO(recording))
        sound = self._sounds[name]
        if sound.get_num_channels() < _MAX_COPIES:
            sound.set_volume(self._level())
            sound.play()

    def loop(self, name: str, volume: float) -> None:
        """Keeps this music playing, or none."""
        name = name if volume and not self._muted else ""
        if self._music and self._music[0] != name:
            self._music[1].fadeout(_FADE_MILLISECONDS)
            self._music = None
        if name and not self._music and self._open():
            self._music = name, pygame.mixer.Sound(BytesIO((ASSETS / "music" / f"{name}.wav").read_bytes()))
            pygame.mixer.find_channel(force=True).play(self._music[1], loops=-1, fade_ms=_FADE_MILLISECONDS)
        if self._music:
            self._music[1].set_volume(volume)

    def close(self) -> None:
        """Let go of the device. The speaker stays silent from now on."""
        self._off, self._music = True, None
        self._sounds.clear()
        pygame.mixer.quit()

    def _level(self) -> float:
        return 0 if self._muted else min(1, max(0, self._volume))

    def _adjust(self) -> None:
        """Make sounds that are already playing follow the settings."""
        if pygame.mixer.get_init():
            for sound in self._sounds.values():
                sound.set_volume(self._level())

    def _open(self) -> bool:
        if not self._off and not pygame.mixer.get_init():
            self._sounds.clear()
            try:
                with _hushed():
                    pygame.mixer.init(_RATE, channels=1, buffer=_BUFFER, allowedchanges=0)
            except pygame.error:
                self._off = True
        return not self._off


@contextmanager
def _hushed() -> Iterator[None]:
    """Discard what C libraries print: with no sound card, ALSA writes eight lines of complaint."""
    with ExitStack() as undo:
        with suppress(OSError):  # A window started with no terminal may have no standard error.
            terminal = os.dup(_STDERR)
            undo.callback(os.close, terminal)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, _STDERR)
            undo.callback(os.dup2, terminal, _STDERR)
        yield
