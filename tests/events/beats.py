"""What a night's screens are sent at each of its beats, from a night that is really played."""

from functools import cache

from msgspec.structs import replace

from benchmarks.nights.evening import Evening
from lanarcade.engine import phrase_json
from lanarcade.events.party.screens import PartyScreens
from lanarcade.games.built_in import GAMES
from lanarcade.protocol.messages import LiveEvent
from lanarcade.protocol.requests import BeginParty


def _name(live):
    game = live.games[live.stage]
    if live.phase == "over":
        return f"award {len(live.prizes)}" if live.awarding else f"podium {live.unrevealed}"
    if live.offer:
        return (
            "picked"
            if live.offer.picked
            else f"picking from {len(live.offer.games)}"
            if live.offer.shown
            else "standings"
        )
    if live.how_to:
        return f"how-to {game} {live.twist} {len(live.steps)}"
    return "coins" if live.partner and not live.playing else ""


@cache
def beats(players, minutes=15, seed=1):
    """By name, the first of each kind."""
    evening, found, before = Evening(BeginParty(minutes=minutes), players, seed), {}, None
    party, screens = evening.party, PartyScreens(evening.party)
    for _ in evening.steps():
        if before != (before := (party.beat, party.awards_given, party.unrevealed, bool(party.ledger.uncleared))):
            screens.refresh(evening.room)
            found.setdefault(_name(screens.live), screens.live)
    found.pop("", None)
    return found


def twisted_how_tos():
    """Each twist, with its game's how-to and alone."""
    live = next(live for live in beats(6).values() if live.how_to)
    return {
        (twist.title, len(steps)): replace(live, games=(name,), steps=(*steps, twist.step), twist=twist.title)
        for name, game in GAMES.items()
        for twist in game.party.twists
        for steps in (game.about.how_to, ())
    }


def show(arcade, live, **ids):
    """Sends it to everyone on a server that has no event. `ids` puts real players in the place of the night's."""
    data = phrase_json.encode(live)
    for made_up, real in ids.items():
        data = data.replace(f'"{made_up}"'.encode(), f'"{real}"'.encode())
    live = phrase_json.decode(data, type=LiveEvent)
    arcade.server._lobby.call(lambda parts: [player.send(live) for player in parts.people])
    return live
