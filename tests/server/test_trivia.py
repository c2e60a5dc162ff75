import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from lanarcade.engine.library import Question
from lanarcade.games.trivia.model import Answer, Answered, Asked, Revealed
from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import Play, QuickPlay, Start, Watch
from lanarcade.quiz.stock import Stock
from tests.support import PATIENCE, Arcade, both_forms

LIBRARY = {"Sums": [Question(f"Sum {number}?", ("right", "wrong", "worse"), (0,)) for number in range(30)]}


def seated(server, players, move_time=600, **options):
    server.server.restock(Stock(LIBRARY))
    clients = server.table("trivia", players, seats=players, move_time=move_time, **options)
    for client in clients:
        client.sees(lambda view: view.question)
    return clients


def answers_in(match):
    return match.tally.answered if match.tally else len(match.view.answered)


def answer(client, number, text):
    client.sees(lambda view: view.question.number == number)
    return Answer(number, client.view.question.choices.index(text))


@pytest.mark.parametrize(("players", "questions", "lean"), [(2, 30, True), (60, 2, False)])
def test_the_first_right_answer_wins_however_close_the_race(server, players, questions):
    clients = seated(server, players, questions=questions)
    gun = threading.Barrier(players, timeout=PATIENCE)

    def race(client):
        for number in range(1, questions + 1):
            move = answer(client, number, "wrong" if clients.index(client) % 3 == 2 else "right")
            gun.wait()
            client.play(move)
        return client.outcome()

    with ThreadPoolExecutor(players) as pool:
        (outcome,) = set(pool.map(race, clients))
    (events,) = {tuple(client.events) for client in clients}
    arrivals, scores = [], [0] * players
    for event in events:
        if isinstance(event, Answered):
            arrivals.append(event.seat)
        elif isinstance(event, Revealed):
            first = next(seat for seat in arrivals if seat % 3 != 2)
            assert (event.first, event.earned[first], sum(event.earned)) == (first, 10, 10)
            scores[first] += 10
            arrivals = []
    assert outcome.scores == tuple(scores) and sum(scores) == 10 * questions


def test_an_answer_accepted_first_wins_from_either_seat(server):
    clients = seated(server, 2, questions=2)
    for number, order in ((1, clients[::-1]), (2, clients)):
        for client in order:
            client.play(answer(client, number, "right"))
    clients[0].outcome()
    assert [reveal.first for reveal in clients[0].received(Revealed)] == [1, 0]


def test_a_late_answer_never_counts_for_the_next_question(server, game_clock):
    ann, bob = seated(server, 2, questions=3)
    game_clock.jump(server, 601)
    ann.sees(lambda view: view.question.number == 2)
    assert ann.refusal(Play(Answer(1, ann.view.question.choices.index("right")))) == "stale"
    game_clock.jump(server, 601)
    bob.sees(lambda view: view.question.number == 3)
    assert (bob.received(Answered), bob.view.scores) == ([], (0, 0))


@pytest.mark.parametrize(("players", "scoring"), [(2, "first"), (2, "speed"), (60, "first"), (60, "speed")])
@both_forms
def test_before_the_reveal_nothing_is_sent_but_the_question_and_who_has_answered(server, lean, players, scoring):
    *early, last = clients = seated(server, players, questions=1, scoring=scoring)
    blank = last.view
    moves = [answer(last, 1, ("right", "wrong")[seat % 2]) for seat in range(players - 1)]
    for client, move in zip(early, moves, strict=True):
        client.play(move)
    watcher = server.player("Watcher")
    watcher.do(Watch(last.table.table))
    for seat, client in enumerate([*clients, watcher]):
        client.until(lambda mirror: answers_in(mirror.match) == players - 1)
        assert not any(word in client.raw for word in (b'"correct"', b'"earned"', b'"answer"'))
        assert {type(event) for event in client.events} <= {Asked, Answered}
        for update in (update for update in client.received(Update) if update.view):
            view, shown = update.view, len(update.view.scores)  # In a crowd, the lean form shows only a few seats.
            own = moves[seat].choice if update.seat in view.answered else None
            zeros = {"scores": (0,) * shown, "streaks": (0,) * shown}
            assert view == replace(blank, answered=view.answered, choice=own, **zeros)
            assert lean or shown == players
        assert not any(update.tally and update.tally.votes for update in client.received(Update))
    assert (blank.reveal, blank.recap) == (None, ())
    last.play(moves[0])
    assert watcher.expect(Revealed).correct == (moves[0].choice,)
    assert b'"correct"' in watcher.raw


def test_a_full_table_starts_and_the_next_players_get_the_next_match():
    with Arcade(defaults={"trivia": {"seats": 3}}) as server:
        clients = [server.player() for _ in range(5)]
        for client in clients:
            client.do(QuickPlay("trivia"))
        assert clients[4].table.match is None
        clients[3].do(Start())
        assert [len(client.sees(lambda view: view.scores)) for client in clients] == [3, 3, 3, 2, 2]


def test_the_verbose_log_masks_even_the_first_choice(server, caplog):
    caplog.set_level(logging.DEBUG, "lanarcade.wire")
    ann, _ = seated(server, 2)
    ann.play(Answer(1, 0))
    ann.sees(lambda view: view.choice == 0)
    assert '"choice":"***"' in caplog.text and '"choice":0' not in caplog.text
