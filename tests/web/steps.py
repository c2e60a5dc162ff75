"""Steps that the tests of several features take."""

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import (
    BeginClass,
)
from tests.web.ann import UNHURRIED, against_ann

REAL_NAMES = BeginClass({"rounds": 1, "pairings": 1, "real_names": True, **UNHURRIED})


def finish_a_match(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    ann.play(Choose(1, "SHARE"))
    phone.tap("STEAL")
    phone.sees("YOU WIN!")
    return ann
