"""Steal or Share, Heist, the Vault and the other duels, drawn in the made-up language for a player and for the TV."""

import os
from functools import partial
from pathlib import Path

import msgspec
import pygame
import pytest

from lanarcade.client.screens.match.results import RECAP
from lanarcade.client.screens.match.scenes import scene_for
from lanarcade.client.ui.widget import Touch
from lanarcade.games.steal_share.own_algorithm import AlgorithmGallery
from lanarcade.languages import MADE_UP
from lanarcade.protocol.messages import Update
from lanarcade.remote.mirror import MatchState
from tests.languages.duels import NAMES, TABLES, match_info, moments
from tests.window import proofread, sofa

TYPED = (*NAMES, *(f"{name[:length]}…" for name in NAMES for length in range(3, len(name))))  # A name may be cut.


def draw(scene, canvas):
    scene.draw(canvas)
    for widget in scene.widgets():
        widget.draw(canvas, Touch(False, False, False))


@pytest.mark.parametrize("name", TABLES)
def test_every_moment_is_translated_and_fits(made_up, name):
    table, canvas, found = TABLES[name], pygame.Surface((640, 360)), set()
    made_up.app.settings.reduce_motion = True
    made_up.app.settings.bests["gauntlet"] = 100
    for viewer in {0, len(table.bots.split()) - 1, None}:
        scene = None
        for number, sent in enumerate(moments(table, viewer, set())):
            update = msgspec.json.decode(MADE_UP.encode(sent), type=Update)
            match = scene.match if scene else MatchState(match_info(table), update.view)
            match.apply(update, made_up.app.now)
            scene = scene or scene_for(made_up.app, match, None)
            for event in update.events:
                scene.react(event)
            found.update(proofread.faults(partial(draw, scene, canvas), TYPED))
            if update.outcome:
                found.update(proofread.faults(partial(scene.draw_recap, canvas, RECAP, 9), (*TYPED, "Mar")))
            if folder := os.environ.get("LANARCADE_SCREENS"):
                pygame.image.save(canvas, Path(folder, f"{name}-{viewer}-{number:02}.png"))
        assert update.outcome
        assert not any(
            "2026-03" in line.words for line in sofa.lines_drawn(partial(scene.draw_recap, canvas, RECAP, 9))
        )
    assert not found, "\n".join(sorted(found))


def test_the_gallery_of_algorithms_is_translated_and_fits(made_up):
    gallery = AlgorithmGallery(made_up.app, print, print)
    assert proofread.faults(partial(draw, gallery, pygame.Surface((640, 360)))) == []
