"""Each kind of moment in the games of cards, hands and numbers, as bots play them, for the tests of their scenes."""

from random import Random
from typing import NamedTuple

from lanarcade.engine.game import Entrant, Setup, make_options
from lanarcade.engine.phrase import Phrase
from lanarcade.engine.verdict import Verdicts
from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import UseAlgorithm
from lanarcade.games.three.model import Add, right_addition
from lanarcade.games.vault.model import Bet
from lanarcade.protocol.messages import MatchInfo, Update
from lanarcade.protocol.person import Person

NAMES = ("Wilhelmina", "Bartholomew", "Ann", "Kwabena", "Mo")


class Table(NamedTuple):
    game: str
    bots: str  # A name for each seat. One that is `idle` never moves.
    options: dict
    opening: object = None  # Given the first view, a seat and its move.


def slip(view):
    return view.mover, Add(view.turn, 0 if right_addition(view.number) else 1)


TABLES = {
    "steal-share": Table("steal-share", "systematic tit-for-two-tats", {"rounds": 3}),
    "algorithm": Table("steal-share", "idle idle", {"rounds": 9}, lambda view: (0, UseAlgorithm("tit-for-two-tats"))),
    "messages": Table("steal-share", "random joss", {"rounds": 2, "talk": True}),
    "double pots": Table("heist", "joker bandit sheriff saint joker", {"rounds": 6, "twist": "double"}),
    "masks": Table("heist", "bandit joker saint joker", {"rounds": 3, "twist": "masks"}),
    "honour": Table("heist", "joker bandit", {"rounds": 6, "twist": "honour"}),
    "rps": Table("rps", "normal normal normal normal", {"best_of": 3, "wins": 2}),
    "three": Table("three", "normal normal", {}),
    "blitz": Table("three", "normal normal", {"blitz": True}, slip),
    "gauntlet": Table("gauntlet", "sleuth", {}),
    "bets": Table("vault", "punter softie schemer punter punter", {}),
    "finalists": Table("vault", "punter schemer", {}),
}


def match_info(table, number=1):
    roster = tuple(Person(f"p{seat}", NAMES[seat], "fox", seat) for seat in range(len(table.bots.split())))
    return MatchInfo(number, table.game, roster, True)


def moments(table, viewer, seen, number=1):
    """The updates that would be sent to the viewer, less those of a kind in `seen`, which grows."""
    for game in steps(table):
        view, board, outcome = game.view(viewer), game.board(viewer), game.outcome
        prompt = None if viewer is None or outcome else view.prompt(viewer)
        events = tuple(game.take_events())
        if (kind := (table.game, board.only, *_kind(view, prompt, events))) not in seen or outcome:
            seen.add(kind)
            verdict = outcome and Verdicts(outcome, game.about.unit).told_to(viewer, NAMES, view.takings())
            board = board if board.only else None
            yield Update(number, events, view, viewer, (5, 30), outcome, False, prompt, board, verdict)


def _kind(view, prompt, events):
    words = [getattr(view, name, "") for name in ("headline", "caption")] + [prompt and prompt.text]
    if getattr(view, "beat", "") == "choosing":  # The Gauntlet leaves up the caption of the beat before.
        del words[1]
    shown = [(getattr(one, "choices", None), getattr(one, "late", None), getattr(one, "winner", 0)) for one in events]
    said = any(side.claim for pair in getattr(view, "pairs", ()) for side in pair.sides)
    pleaded = any(one.plea is not None for one in getattr(view, "finalists", ()))
    templates = [one.parts[1] if isinstance(one, Phrase) and one.form == "entry" else None for one in words]
    return (
        getattr(view, "beat", ""),
        getattr(view, "twist", "") if prompt else "",
        said,
        pleaded,
        *templates,
        *{one for one in shown if one != (None, None, 0)},
    )


def steps(table):
    """The game, after each thing that happens in it."""
    rules, rng, names = GAMES[table.game], Random(2), table.bots.split()
    entrants = tuple(Entrant(name=NAMES[seat], points=30 - seat) for seat in range(len(names)))
    game, now = rules(make_options(rules, table.options, {}), Setup(entrants, 1, day="2026-03-01"), 0), 0
    kinds = {kind.name: kind for kind in rules.bots}
    bots = {seat: kinds[name].make(rng, 1) for seat, name in enumerate(names) if name != "idle"}
    yield game
    if table.opening:
        game.take(*table.opening(game.view(None)), now)
        yield game
    while not game.outcome:
        plans = {seat: bot.plan(game.view(seat), seat) for seat, bot in bots.items()}
        if movers := [seat for seat, plan in plans.items() if plan]:
            seat = rng.choice(movers)
            if isinstance(move := plans[seat].move, Bet):  # People pick an ending first, and then a stake.
                game.take(seat, Bet(move.ending), now)
                yield game
            game.take(seat, move, now)
        else:
            game.expire(now := game.deadline)
        yield game
