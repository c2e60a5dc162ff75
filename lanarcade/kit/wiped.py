"""A kit game's phases, boards and views without what the host has wiped, and what in a phase can be."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, cast

from msgspec.structs import replace

from ..engine.board import Board, BoardRow
from ..engine.drawing import Drawing
from ..engine.game import ShownT
from ..engine.phased import Phase, PlainView
from ..engine.phrase import ENGLISH
from ..engine.prompt import Prompt
from ..engine.rows import Played
from ..engine.scene_view import SceneView
from ..engine.wiping import WIPED, Exhibit, blanked, exhibits_of, holds, key_of, key_of_drawing, without_drawings

MOST_EXHIBITS = 150  # Room for the most choices and pictures that a board can have, and some lines.


def exhibits_in(phase: Phase, written: Mapping[str, str]) -> Iterator[tuple[Exhibit, Iterable[str]]]:
    """In the order of the board, each with the keys of the answers that go with it.

    `written` has every answer in text so far, by its key. If one line or choice holds an answer, all are offered alike.
    Otherwise the host's buttons would tell the players' bluffs from the game's own words.
    """
    yield from ((one, ()) for one in exhibits_of(phase.drawings))
    if phase.wipeable is not None:
        yield from ((Exhibit(key_of(text), text), map(key_of, typed)) for text, typed in phase.wipeable.items())
        return
    asked = [(phase.question.text,), phase.question.choices] if phase.question else []
    captions = [one.caption for one in phase.drawings]
    columns = zip(*(row.cells for row in phase.rows[:MOST_EXHIBITS]), strict=True)
    for texts in [(phase.title,), phase.lines, captions, phase.columns, *asked, *columns] if written else ():
        found = [(text, _answers_in(text, written)) for text in texts if key_of(text).strip()]
        for text, keys in found if any(keys for _, keys in found) else ():
            if len(keys) > 1:
                yield from ((Exhibit(key, written[key]), ()) for key in keys)
            else:
                yield Exhibit(key_of(text), text), keys


def _answers_in(text: str, written: Collection[str]) -> list[str]:
    letters = key_of(text)
    return sorted((key for key in written if key in letters and holds(text, key)), key=letters.find)


class Eraser:
    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys

    def text(self, text: str) -> str:
        return WIPED if key_of_drawing(text) in self._keys else blanked(text, self._keys)

    def shown(self, shown: ShownT) -> ShownT:
        """A board, a view or an event."""
        if isinstance(shown, Board):
            return cast(ShownT, self._board(shown))
        if isinstance(shown, SceneView):
            return cast(ShownT, replace(shown, scene=self.scene(shown.scene), written=self.written(shown.written)))
        if isinstance(shown, PlainView):
            gallery = tuple(one for one in self.drawings(shown.gallery) if one.strokes)
            return cast(ShownT, replace(shown, gallery=gallery, written=self.written(shown.written)))
        return shown

    def written(self, answers: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """What is left of one that held another can still be wiped."""
        left = ((self.text(text), text, typed) for text, typed in answers.items())
        return {ENGLISH.say(now): typed if now == text else () for now, text, typed in left if now != WIPED}

    def phase(self, phase: Phase) -> Phase:
        """A seat that has no choice left is not asked."""
        prompts = {seat: self.prompt(prompt) for seat, prompt in phase.prompts.items()}
        return replace(
            phase.asking_only({seat: one for seat, one in prompts.items() if one.kind != "choice" or one.open_choices}),
            title=self.text(phase.title),
            lines=self._texts(phase.lines),
            notes={seat: self.text(note) for seat, note in phase.notes.items()},
            columns=self._texts(phase.columns),
            rows=self._rows(phase.rows),
            drawings=self.drawings(phase.drawings),
            question=phase.question and self.prompt(phase.question),
            scene=self.scene(phase.scene),
        )

    def _board(self, board: Board) -> Board:
        return replace(
            board,
            title=self.text(board.title),
            lines=self._texts(board.lines),
            columns=self._texts(board.columns),
            rows=self._rows(board.rows),
            drawings=self.drawings(board.drawings),
            question=board.question and self.prompt(board.question),
        )

    def prompt(self, prompt: Prompt) -> Prompt:
        choices = self._texts(prompt.choices)
        barred = tuple(place for place, words in enumerate(choices) if words == WIPED or place in prompt.barred)
        return replace(prompt, text=self.text(prompt.text), choices=choices, barred=barred)

    def drawings(self, drawings: tuple[Drawing, ...]) -> tuple[Drawing, ...]:
        return tuple(replace(one, caption=self.text(one.caption)) for one in without_drawings(drawings, self._keys))

    def scene(self, part: Any) -> Any:
        """The name of its beat is the game's own word."""
        if isinstance(part, dict):
            return {key: value if key == "beat" else self.scene(value) for key, value in part.items()}
        if isinstance(part, list):
            return [self.scene(one) for one in part]
        return self.text(part) if isinstance(part, str) else part

    def row(self, row: Played) -> Played:
        move = ENGLISH.say(self.text(row.move)) if isinstance(row.move, str) else row.move
        return row._replace(move=move, question=ENGLISH.say(self.text(row.question)))

    def _texts(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self.text, texts))

    def _rows(self, rows: tuple[BoardRow, ...]) -> tuple[BoardRow, ...]:
        return tuple(replace(row, cells=self._texts(row.cells)) for row in rows)
