"""What the rules of the games of cards, hands and numbers say is translated, and what they record is not."""

import json

import msgspec
import pytest

from lanarcade.engine.options import specs_of
from lanarcade.engine.words import plural
from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import StealShareOptions
from lanarcade.games.steal_share.teaching import StealShareTeaching
from lanarcade.languages import MADE_UP
from tests.languages.duels import NAMES, TABLES, steps
from tests.languages.made_up import english_in


def english(texts):
    return {said for said in map(MADE_UP.say, texts) if english_in(said, NAMES)}


@pytest.mark.parametrize("name", sorted({table.game for table in TABLES.values()}))
def test_what_is_said_of_a_game_is_translated(name):
    game = GAMES[name]
    about, plan = game.about, game.party
    twists, partners = (plan.twists, plan.partners) if plan else ((), None)
    how_to = [*about.how_to, *(partners.how_to if partners else ()), *(twist.step for twist in twists)]
    texts = [about.title, about.closing, *about.card, *(step.caption for step in how_to)]
    texts += [twist.title for twist in twists] + [text for bot in game.bots for text in (bot.title, bot.about)]
    for spec in specs_of(game.options_type):
        texts += [spec.label, *(reading for _, reading in spec.stops)]
    assert english(texts) == set()


@pytest.mark.parametrize("name", TABLES)
def test_boards_prompts_notices_and_awards_are_translated_and_rows_are_not(name):
    texts = []
    for game in steps(TABLES[name]):
        board, prompt = game.board(0), game.view(0).prompt(0)
        texts += [board.title, board.status, *board.lines, *board.columns]
        texts += [cell for row in board.rows for cell in row.cells]
        texts += [prompt.text, *prompt.choices] if prompt else []
    texts += [notice for _, notice in game.notices]
    texts += [text for award in game.view(0).feats() for text in (award.title, plural(2, award.unit))]
    assert english(texts) == set()
    recorded = [game.played, game.take_events()]
    assert json.loads(MADE_UP.encode(recorded)) == json.loads(msgspec.json.encode(recorded))


def test_a_lessons_instructions_are_translated():
    teaching, options = StealShareTeaching(), StealShareOptions(talk=True, noise=5, ending=10)
    check = teaching.check(options)
    assert english([*teaching.instructions(options), check.question, check.hint]) == set()
