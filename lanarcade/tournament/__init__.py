"""Round robins of Steal or Share strategies, with no server."""

from .entrants import BUILT_IN, Entrant, file_entrants
from .evolution import evolve
from .referee import Abandoned, Terms
from .results import Results, Standing
from .round_robin import RoundRobin

__all__ = ["BUILT_IN", "Abandoned", "Entrant", "Results", "RoundRobin", "Standing", "Terms", "evolve", "file_entrants"]
