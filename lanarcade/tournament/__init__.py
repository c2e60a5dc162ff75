"""Round robins of Steal or Share strategies, with no server."""

from .entrants import BUILT_IN, Competitor, file_entrants
from .evolution import evolve
from .results import Ranking, Results
from .round_robin import RoundRobin
from .terms import Abandoned, Terms

__all__ = [
    "BUILT_IN",
    "Abandoned",
    "Competitor",
    "Ranking",
    "Results",
    "RoundRobin",
    "Terms",
    "evolve",
    "file_entrants",
]
