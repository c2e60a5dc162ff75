"""An update for a client that sees only a few seats of a large match, as if they were all there is."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.model import SeatMap, Tally, renumbered
from ...engine.outcome import Outcome
from ...protocol.messages import Update
from ...protocol.person import Person

CROWD = 16  # Seats. With more, a lean client is sent only some.


def narrowed(update: Update, spotlight: list[int], people: Sequence[Person], places: Sequence[int]) -> Update:
    assert update.view
    board, verdict, own = update.board, update.verdict, [] if update.seat is None else [update.seat]
    listed = [row.seat for row in board.rows] if board else []
    listed += [one.seat for one in verdict.finishers] if verdict else []
    shown = {seat: number for number, seat in enumerate(dict.fromkeys(own + spotlight + listed))}
    rows = tuple(replace(row, seat=shown[row.seat]) for row in board.rows) if board else ()
    finishers = tuple(replace(one, seat=shown[one.seat]) for one in verdict.finishers) if verdict else ()
    return replace(
        update,
        events=tuple(filter(None, (event.narrowed(shown) for event in update.events))),
        view=update.view.narrowed(shown),
        seat=0 if own else None,
        outcome=update.outcome and _outcome(update.outcome, shown),
        board=board and replace(board, rows=rows),
        verdict=verdict and replace(verdict, finishers=finishers),
        roster=tuple(people[seat] if seat in own else _brief(people[seat]) for seat in shown),
        tally=replace(update.tally or Tally(len(people)), places=tuple(places[seat] for seat in shown)),
    )


def places_of(scores: Sequence[int]) -> list[int]:
    first = {score: place for place, score in reversed(list(enumerate(sorted(scores, reverse=True), 1)))}
    return [first[score] for score in scores]


def _brief(person: Person) -> Person:
    return Person("", person.name, person.avatar, person.colour, bot=person.bot, away=person.away)


def _outcome(outcome: Outcome, shown: SeatMap) -> Outcome:
    return Outcome(
        tuple(outcome.scores[seat] for seat in shown),
        renumbered(outcome.winners, shown),
        renumbered(outcome.forfeits, shown),
        renumbered(outcome.timeouts, shown),
        lost=renumbered(outcome.lost, shown),
        ranks=tuple(outcome.ranks[seat] for seat in shown),
    )
