"""Plays bouts between strategies that need no process of their own."""

from random import Random
from typing import NamedTuple

from .entrants import Competitor
from .match import play_match, slips
from .results import Meetings
from .terms import Terms


class Bout(NamedTuple):
    """Some of one pair's matches. Its luck comes from the seed, the two names and its number, and nothing else."""

    left: Competitor
    right: Competitor
    number: int
    repeats: range


def play_bout(bout: Bout, terms: Terms) -> Meetings:
    luck = ascii((terms.seed, bout.left.name, bout.right.name, bout.number))
    left_rng, right_rng, noise_rng = (Random(f"{luck} {use}") for use in ("left", "right", "noise"))
    strategies, meetings = (bout.left.strategy(), bout.right.strategy()), Meetings(bout.left.name, bout.right.name)
    for repeat in bout.repeats:
        rounds = terms.length(repeat)
        slipped = slips(rounds, terms.noise, noise_rng), slips(rounds, terms.noise, noise_rng)
        meetings.add(play_match(strategies, (left_rng, right_rng), rounds, slipped, terms.payoffs), terms.payoffs)
    return meetings
