"""Trivia's stage, drawn straight from its rules, so that no beat has to be waited for."""

from functools import partial

import pygame
import pytest
from msgspec.structs import replace

from lanarcade.client.gfx import look
from lanarcade.client.gfx.display import HEIGHT, WIDTH
from lanarcade.client.screens.match.results import RECAP
from lanarcade.client.ui.widget import Touch
from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.library import Translation
from lanarcade.engine.model import Reply
from lanarcade.games.trivia.model import MIXED, STAKE, Answer, TriviaOptions
from lanarcade.games.trivia.number_line import SUSPENSE_SECONDS, draw_number_line, stops_on
from lanarcade.games.trivia.recap import PAGE_SECONDS
from lanarcade.games.trivia.rules import Trivia
from lanarcade.games.trivia.window import TriviaScene
from lanarcade.games.trivia.wording import headline, status
from lanarcade.languages import MADE_UP
from lanarcade.languages import made_up as accented
from lanarcade.protocol.messages import MatchInfo, Update
from lanarcade.protocol.person import Person
from lanarcade.quiz.native import pack_bytes
from lanarcade.quiz.packs import built_in
from lanarcade.remote.mirror import MatchState
from tests.languages.test_questions import read
from tests.quiz.samples import every_kind
from tests.rules.test_trivia import answer, start
from tests.rules.test_trivia_extras import ESTIMATE, FOUR, at_the_wager, play_round, say
from tests.window import proofread, sofa

NAMES = ("Wilhelmina Wollowmow", "Ann", "Bookworm 2", "Turbo Frog")
ALL = [one for pack in built_in().values() for one in pack]


class Stage:
    def __init__(self, app, game, seat=None):
        self.game, self.seat, self.sent = game, seat, []
        roster = tuple(Person(str(at), NAMES[at % 4], "cat", at) for at in range(len(game.scores)))
        self.match = MatchState(MatchInfo(1, "trivia", roster, True), game.view(seat))
        self.scene = TriviaScene(app, self.match, lambda move, _: self.sent.append(move))
        self.catch_up()

    def catch_up(self):
        view = self.game.view(self.seat)
        prompt = None if self.seat is None else view.prompt(self.seat)
        update = Update(1, tuple(self.game.take_events()), view, self.seat, (20, 20), prompt=prompt)
        self.match.apply(update, self.scene.app.now)
        self.scene.happen(update)

    def draw(self):
        self.scene.draw(canvas := pygame.Surface((WIDTH, HEIGHT)))
        for widget in self.scene.widgets():
            widget.draw(canvas, Touch(False, False, False))

    @property
    def words(self):
        return [line.words for line in sofa.lines_drawn(self.draw)]

    def press(self, name):
        next(widget for widget in self.scene.widgets() if widget.name == name).press(None)
        return self.sent.pop()

    def check_from_the_sofa(self):
        """The clock's digits and the points are extras, and so is the question once its explanation is up."""
        view = self.match.view
        extras = ["20", f"{view.question.points} points", *([view.question.text[:20]] if view.reveal else [])]
        assert sofa.small_print(self.draw, but=extras) + sofa.collisions(self.draw) == [], view.question.text


@pytest.fixture
def small_faces(monkeypatch):
    """The names of those whose small faces have been drawn."""
    drawn, portrait = [], look.portrait

    def spying(person, mood="idle", scale=1):
        drawn.extend([person.name] * (scale == 1))
        return portrait(person, mood, scale)

    monkeypatch.setattr(look, "portrait", spying)
    return drawn


def test_the_longest_questions_choices_and_explanations_can_be_read_from_the_sofa(window):
    window.app.settings.reduce_motion = True
    lengths = (
        lambda one: len(one.text),
        lambda one: len(one.explanation),
        lambda one: max(map(len, ("", *one.choices))),
    )
    for question in (one for length in lengths for one in sorted(ALL, key=length)[-25:]):
        stage = Stage(window.app, game := start(8, {"A": [question]}, scoring="speed", estimates=True))
        stage.check_from_the_sofa()
        for seat in range(8):
            say(game, seat, str(37 * seat**3) if question.estimate else seat % 2)
        stage.catch_up()
        window.app.now += 5
        stage.check_from_the_sofa()


def test_faces_stand_on_the_choices_at_a_table_and_never_in_a_class(window, small_faces):
    in_class = Trivia(TriviaOptions(), Setup((Entrant(),) * 3, 1, 1, {MIXED: FOUR}, in_lesson=True), 0)
    for game, expected in ((in_class, ()), (start(3, {"A": FOUR}), NAMES[:3])):
        for seat, text in enumerate(("right", "a", "a")):
            Stage(window.app, game).draw()
            assert small_faces == []
            answer(game, seat, text)
        assert ("×2" in Stage(window.app, game).words) == (not expected)
        assert sorted(small_faces) == sorted(expected)


def test_the_guesses_stand_alone_before_the_answer_joins_them(window, small_faces):
    stage = Stage(window.app, game := start(3, {"A": [ESTIMATE]}, estimates=True))
    for seat, guess in enumerate(("990", "5", "5")):
        say(game, seat, guess)
    stage.catch_up()
    window.app.now += SUSPENSE_SECONDS / 2
    assert {"990", "5"} <= set(stage.words) and not {"1000", "+20", "20"} & set(stage.words)
    assert set(small_faces) == set(NAMES[:3])
    window.app.now += 2 * SUSPENSE_SECONDS
    assert {"1000", "+20", "20"} <= set(stage.words)


def test_wild_guesses_give_way_on_the_line_but_never_the_players_own():
    game = start(16, {"A": [ESTIMATE]}, estimates=True)
    for seat in range(16):
        say(game, seat, str((-5) ** seat))
    numbers, places = zip(*stops_on(game.view(None).reveal, 15, 584), strict=True)
    assert {"1000", "625", str((-5) ** 15)} <= set(numbers) and list(numbers) == sorted(numbers, key=int)
    assert list(places) == sorted(set(places)) and places[0] > 0 and places[-1] < 584


def test_where_the_guesses_stand_does_not_give_the_answer_away(window):
    def places(answer):
        game = start(2, {"A": [replace(ESTIMATE, answers=(answer,))]}, estimates=True)
        say(game, 0, "20")
        say(game, 1, "30")
        stage = Stage(window.app, game)
        area = pygame.Rect(20, 122, 600, 102)
        draw = partial(draw_number_line, pygame.Surface((640, 360)), stage.match, game.view(None), area, 1)
        return sofa.lines_drawn(draw)

    assert places("1") == places("25") == places("4096") and len(places("1")) == 2


def test_someone_with_nothing_is_told_of_the_loan_and_makes_no_headline_by_losing_it(window):
    game = at_the_wager()
    assert "lent" in status(game.view(2), 2, None, str) and "lent" not in status(game.view(0), 0, None, str)
    for seat, stake in enumerate((1, 0, 3)):
        say(game, seat, stake, game.timer.start)
    assert headline(play_round(game, "right", "a", "a"), str) == "0 staked 100, and won!"


def test_staking_and_passing(window):
    stage = Stage(window.app, game := at_the_wager(), seat=0)
    Stage(window.app, game).check_from_the_sofa()
    move = stage.press("ALL IN")
    assert "400" in stage.words and move == Reply(STAKE, 3)
    game.take(0, move, 0)
    stage.catch_up()
    assert "You have staked 400." in stage.words
    stage = Stage(window.app, start(2, {"A": FOUR}, twist="minefield"), seat=0)
    assert stage.press("PASS") == Answer(1, 4) and sofa.collisions(stage.draw) == []


def with_made_up_words(question):
    choices, answers = (tuple(map(accented, texts)) for texts in (question.choices, question.answers))
    words = Translation(MADE_UP.tag, accented(question.text), choices, answers, accented(question.explanation))
    return replace(question, translations=(words,))


def beats(game):
    """Plays a match, and stops whenever there is something new to see."""
    while not game.outcome:
        yield
        waiting = [seat for seat in range(len(game.scores)) if game.view(seat).prompt(seat)]
        if not waiting:
            game.expire(game.deadline)
            continue
        view, seat = game.view(waiting[0]), waiting[0]
        typed = "A,C" if view.question.kind == "several" else str(900 + seat)
        say(
            game,
            seat,
            typed if view.prompt(seat).kind == "text" else seat % len(view.prompt(seat).choices),
            game.timer.start,
        )
    yield


def test_every_beat_is_translated_and_fits_for_a_player_and_on_the_tv(made_up):
    made_up.app.settings.reduce_motion = True
    kinds = [with_made_up_words(one) for one in read(pack_bytes("", every_kind()))]
    lengths = (lambda one: len(one.text), lambda one: len(one.explanation), lambda one: len("".join(one.choices)))
    longest = [with_made_up_words(max(ALL, key=length)) for length in lengths]
    party = {"scoring": "speed", "estimates": True, "streaks": True, "wager": True, "reading": True}
    games = [
        start(2, {"A": [*longest, with_made_up_words(ESTIMATE)]}, twist="minefield", **party),
        start(2, {"A": kinds}),
    ]
    games += [start(2, {"A": longest}, twist=twist, questions=1) for twist in ("copycat", "vanishing")]
    for terms, seats in ({"pace": "teacher"}, 2), ({"pace": "self", "timed": False, "leaderboard": False}, 1):
        games.append(
            Trivia(TriviaOptions(), Setup((Entrant(),) * seats, 1, 1, {MIXED: kinds}, in_lesson=True, terms=terms), 0)
        )
    found = set()
    for game in games:
        for _ in beats(game):
            for stage in (Stage(made_up.app, game, seat) for seat in (0, None)):
                made_up.app.now += 5
                found.update(proofread.faults(stage.draw, (*NAMES, "Wilhelmina", "W. Wollowmow")))
        for stage in (Stage(made_up.app, game, seat) for seat in (0, None)):
            for page in range(3):
                found.update(
                    proofread.faults(
                        partial(stage.scene.draw_recap, pygame.Surface((WIDTH, HEIGHT)), RECAP, page * PAGE_SECONDS),
                        NAMES,
                    )
                )
    assert sorted(found) == []


def test_the_recap_can_be_read_from_the_sofa_and_comes_to_every_question(window):
    game = start(2, {"A": sorted(ALL, key=lambda one: len(one.text))[-10:]}, questions=10, estimates=True)
    for _ in beats(game):
        pass
    scene, read_out = Stage(window.app, game).scene, ""
    for page in range(10):
        draw = partial(scene.draw_recap, pygame.Surface((WIDTH, HEIGHT)), RECAP, page * PAGE_SECONDS)
        assert sofa.small_print(draw, but=["THE ANSWERS"]) + sofa.collisions(draw) == []
        read_out += "".join(line.words for line in sofa.lines_drawn(draw))
    assert [
        past.text for past in game.view(None).recap if past.text.replace(" ", "") not in read_out.replace(" ", "")
    ] == []
