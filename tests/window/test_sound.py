import os
import struct
import wave
from itertools import pairwise

import pygame
import pytest

from lanarcade.client.gfx.sound import Speaker
from tools import make_music, make_sounds, synth

NAMES = sorted(path.stem for path in make_sounds.FOLDER.glob("*.wav"))


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    speaker = Speaker(0.5, False)
    yield speaker
    speaker.close()


def samples(path):
    with wave.open(str(path)) as file:
        return struct.unpack(f"{file.getnframes()}h", file.readframes(file.getnframes()))


@pytest.fixture
def played(monkeypatch):
    """The real sounds that were started. They loop, so that none can end before a test has looked."""
    started = []

    class Endless(pygame.mixer.Sound):
        def play(self):
            started.append(self)
            return super().play(loops=-1)

    monkeypatch.setattr(pygame.mixer, "Sound", Endless)
    return started


@pytest.mark.parametrize(
    ("write", "folder"), [(make_sounds.write_sounds, make_sounds.FOLDER), (make_music.write_music, make_music.FOLDER)]
)
def test_the_scripts_make_what_ships(write, folder, tmp_path):
    write(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in folder.iterdir()}
    for path in tmp_path.iterdir():
        if (
            path.read_bytes() != (folder / path.name).read_bytes()
        ):  # Maths libraries may round the last bit differently.
            pairs = zip(samples(path), samples(folder / path.name), strict=True)
            assert max(abs(made - shipped) for made, shipped in pairs) <= 1, path.name


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_plays_and_neither_clicks_nor_clips(name, speaker, played):
    recording = samples(make_sounds.FOLDER / f"{name}.wav")
    assert recording[0] == recording[-1] == 0
    assert 1000 < max(map(abs, recording)) < 30000
    speaker.play(name)
    assert played[0].get_length() == pytest.approx(len(recording) / synth.RATE, abs=0.01)


def test_the_device_opens_only_for_a_sound_that_can_be_heard(speaker):
    speaker.muted = True
    speaker.play("click")
    speaker.volume, speaker.muted = 0, False
    speaker.play("click")
    assert not pygame.mixer.get_init()
    speaker.volume = 1
    speaker.play("click")
    assert pygame.mixer.get_init()


def test_volume_and_mute_reach_a_sound_that_is_playing(speaker, played):
    speaker.play("win")
    assert played[0].get_volume() == 0.5
    speaker.volume = 0.25
    assert played[0].get_volume() == 0.25
    speaker.muted = True
    assert played[0].get_volume() == 0


def test_a_shower_of_coins_does_not_pile_up(speaker, played):
    for _ in range(20):
        speaker.play("coin")
    assert len(played) == 2


def test_no_device_means_silence_and_one_try(speaker, monkeypatch, capfd):
    def complain(*args, **kwargs):
        tries.append(args)
        os.write(2, b"cannot find card\n")
        real_init(*args, **kwargs)

    tries, real_init = [], pygame.mixer.init
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    monkeypatch.setattr(pygame.mixer, "init", complain)
    speaker.play("win")
    speaker.play("win")
    os.write(2, b"later")
    assert len(tries) == 1
    assert capfd.readouterr().err == "later"


def test_it_plays_again_after_the_mixer_quits_but_not_after_closing(speaker, played):
    speaker.play("win")
    pygame.mixer.quit()
    speaker.volume = 1
    speaker.play("win")
    assert pygame.mixer.get_busy()
    speaker.close()
    speaker.play("win")
    assert len(played) == 2
    assert not pygame.mixer.get_init()


@pytest.mark.parametrize("name", make_music.PIECES)
def test_a_loop_has_no_seam_and_does_not_clip(name):
    loop = samples(make_music.FOLDER / f"{name}.wav")
    steps = sorted(abs(after - before) for before, after in pairwise(loop))
    assert abs(loop[0] - loop[-1]) <= steps[len(steps) * 9 // 10]
    assert 3000 < max(map(abs, loop)) < 30000


def test_all_the_audio_fits_in_five_megabytes():
    assert sum(path.stat().st_size for path in make_music.FOLDER.parent.rglob("*.wav")) < 5_000_000
