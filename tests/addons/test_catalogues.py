"""A game from outside may bring its own translations."""

import pytest

from lanarcade.engine import phrase_json
from lanarcade.engine.model import Reply
from lanarcade.engine.words import t
from lanarcade.languages import language_for
from lanarcade.protocol.requests import Create, Join, Play, Watch, Wipe
from lanarcade.records.recorder import Recorder
from lanarcade.records.tape import unpacked
from tests.decks.translated import WORDS, lines
from tests.records.support import saved, tape_of
from tests.support import begin

GUESSING = """from fractions import Fraction
from lanarcade.gamekit import *
class Mine(Game):
    name, title = "mine", t("Guessing")
    dealt_from = Deck("words", 1)
    languages = "a game's own name"

    def play(self):
        word = self.deal_card().text
        check = lambda seat, answer: t("Not {answer}.", answer=answer) if answer == "{0}" else None
        said = yield self.ask(text(word), t("Points"), check=check)
        self.scores = [int(self.is_same(said[seat], word)) for seat in sorted(said)]
        told = [t("Someone said {answer}.", answer=said[0]), tn("{count} guess", "{count} guesses", 2)]
        yield self.ask(choice(t("{share} left", share=Fraction(1, 2)), ["OK"]), lines=told, wipeable=[said[0]])
"""
SPANISH = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Guessing"
msgstr "Adivina"

msgid "Points"
msgstr "Míos"

msgid "Not {answer}."
msgstr "{answer} no."

msgid "Someone said {answer}."
msgstr "Alguien dijo {answer}."

msgid "{count} guess"
msgid_plural "{count} guesses"
msgstr[0] "{count} intento"
msgstr[1] "{count} intentos"
"""


@pytest.fixture(autouse=True)
def spanish_words(write_cards):
    write_cards(es=lines(WORDS, "él "))


def seated(arcade):
    ana, bob = arcade.player("Ana", language="es"), arcade.player("Bob")
    ana.do(Create("mine"))
    bob.do(Join(ana.table.table))
    return [(one, one.until(lambda mirror: mirror.match.prompt)) for one in begin([ana, bob])]


def bring(home, **catalogues):
    (home / "games").mkdir(parents=True)
    for tag, text in catalogues.items():
        (home / "games" / f"mine.{tag}.po").write_text(text, encoding="utf-8")


def test_a_games_catalogue_serves_its_own_phrases_through_a_wipe_and_into_its_replay(home, serve):
    bring(home, es=SPANISH, de=SPANISH.replace("dijo {answer}", "dijo"))
    with Recorder(pytest.fail) as recorder:
        arcade = serve({"mine": GUESSING}, recorder=recorder)
        assert [problem.partition(" cannot")[0] for problem in arcade.problems] == ["The catalogue mine.de.po"]
        (ana, hers), (bob, his) = seated(arcade)
        host = arcade.host()
        host.do(Watch(ana.table.table))
        assert ana.mirror.games["mine"].title == "Adivina"
        assert (hers.text, ana.match.board.title, bob.match.board.title) == (f"él {his.text}", "Míos", "Points")
        assert language_for("es").say(t("Points")) != "Míos"
        assert ana.ask(Play(Reply(hers.id, "{0}"))).reason == "{0} no."
        ana.reply("Rude")
        bob.reply(f"EL {his.text}")
        assert ana.until(lambda mirror: mirror.match.board.lines) == ("Alguien dijo Rude.", "2 intentos")
        host.do(Wipe(ana.table.table, host.until(lambda mirror: mirror.match.exhibits)[0].key))
        wiped = f"Alguien dijo {language_for('es').say(t('(wiped)'))}."
        ana.until(lambda mirror: mirror.match.board.lines == (wiped, "2 intentos"))
        assert bob.until(lambda mirror: mirror.match.board.lines and mirror.match.prompt).text == "1/2 left"
        for player in (ana, bob):
            player.reply(0)
        assert ana.outcome().scores == (0, 1)
        [number] = saved(1)
    tape = unpacked(tape_of(number))
    assert b"Rude" not in tape
    assert wiped in language_for("es").encode(list(map(phrase_json.decode, tape.splitlines()))).decode()


def test_a_game_without_one_is_dealt_english_since_it_may_compare_what_is_typed(serve):
    (_, hers), (_, his) = seated(serve({"mine": GUESSING}))
    assert hers.text == his.text in WORDS
