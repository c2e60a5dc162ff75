"""The drawing, bluffing and painting games in the made-up language, as a player and the TV see them."""

import pygame
import pytest
from msgspec.structs import replace

from lanarcade.client.screens.match.results import RECAP
from lanarcade.client.screens.match.scenes import scene_for
from lanarcade.client.ui.widget import Touch
from lanarcade.games.painting.model import BoardOpened
from lanarcade.games.turf.model import Denied, Splashed
from lanarcade.languages import MADE_UP
from lanarcade.protocol.codec import decode_message
from lanarcade.protocol.messages import MatchInfo
from lanarcade.remote.mirror import MatchState, Mirror
from tests.languages.moments import MOMENTS
from tests.window import proofread

NEWS = {"turf": (Denied(0, 15, 1), Splashed(0, (1,))), "deny-conquer": (BoardOpened(),)}


def draw(scene, canvas):
    if scene.match.outcome:
        scene.draw_recap(canvas, RECAP, 9)
        return
    scene.draw(canvas)
    for widget in scene.widgets():
        widget.draw(canvas, Touch(False, False, False))


def scenes(app, name):
    """Each is also shown as a host's, with a card turned up, or just after some news."""
    for sent in MOMENTS[name]():
        update = decode_message(MADE_UP.encode(sent))
        match = MatchState(MatchInfo(1, name, update.roster, True), update.view)
        match.apply(update, app.now)
        yield (scene := scene_for(app, match, None))
        if update.outcome:
            continue
        if name not in NEWS and update.seat is not None:
            scene.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_c))
            yield scene
            scene.mirror = Mirror()
            scene.mirror.house = replace(scene.mirror.house, host=True)
            yield scene
        elif name in NEWS and update.view.open and len(update.roster) > 3:
            for event in NEWS[name]:
                scene.react(event)
            yield scene


@pytest.mark.parametrize("name", MOMENTS)
def test_every_beat_is_translated_and_fits(made_up, name):
    canvas, faults = pygame.Surface((640, 360)), []
    for scene in scenes(made_up.app, name):
        if name != "deny-conquer" or not scene.match.outcome:  # Its recap has no words.
            faults += proofread.faults(lambda: draw(scene, canvas))
    assert not faults, "\n".join(dict.fromkeys(faults))
