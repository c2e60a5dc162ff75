"""Sends the strategies that a class played most like into the Lab's evolution view."""

from lanarcade.games.steal_share.scoring import Payoffs
from lanarcade.protocol.messages import Results
from lanarcade.tournament import BUILT_IN, RoundRobin, Terms

from ...ui.app import App
from ..lab.findings import FindingsScreen
from ..lab.styles import cast_of

ROUNDS = 50  # Few enough to play between two frames.


def open_in_lab(app: App, results: Results) -> None:
    lowest = min(0, *results.payoffs)  # Offspring cannot be fewer than none. Raising all four changes no choice.
    terms = Terms(ROUNDS, payoffs=Payoffs(*(coins - lowest for coins in results.payoffs)))
    entrants = [entrant for entrant in BUILT_IN if entrant.name in results.population]
    played = RoundRobin(entrants, terms).play(1)
    app.push(FindingsScreen(app, played, {who.name: who for who in cast_of(entrants)}, results.population))
