"""Holds the phones, the host's page and every file to the count."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .count import COINS, POINTS, Count, party_points
from .world import Phone


@dataclass
class Checks:
    kind: str
    id: str
    count: Count
    page: Callable[..., Any]
    phones: list[Phone]
    live: bool  # Whether it is still the server's latest event.

    def all(self) -> None:
        count, moves = self.count, self.page("file", event=self.id, kind="moves")
        rows = [row for row in moves if row["bot"] == "0"]
        made = [row for row in rows if row["late"] == "0" and row["round"]]
        turns = [row["round"] if self.kind == "lesson" else row["question"][1] for row in made]
        sheet = sorted(
            ((row["player_id"], int(row["stage"]) - 1, int(turn)), row["move"])
            for row, turn in zip(made, turns, strict=True)
        )
        assert sheet == sorted(count.moves.items()), set(sheet) ^ set(count.moves.items())
        check = self._party if self.kind == "party" else self._lesson if self.kind == "lesson" else self._quiz
        expected, whose = check(count, moves), str if self.kind == "party" else count.student_of
        paid = Counter[str]()
        for row in rows:
            paid[whose(row["player_id"])] += int(row["event_points"])
        assert paid == {key: expected[key] for key in paid}, (paid, expected)
        for phone in self.phones if self.live else ():
            if (standing := phone.mirror.standing) and whose(phone.id) in paid:
                assert standing.points == expected[whose(phone.id)], (standing, expected)
        # A party keeps no place for a latecomer who was removed from their only match.
        movers = {row["player_id"] for row in made if not (self.kind == "party" and row["forfeit"] == "1")}
        assert not self.live or all(phone.mirror.standing for phone in self.phones if phone.id in movers)

    def _party(self, count: Count, moves: list[dict[str, str]]) -> Counter[str]:
        """Who sat at each table, who quit, and what a bot scored are taken from the sheet."""
        points = Counter[str]()
        for stage in (0, 1):
            rows, right = [row for row in moves if row["stage"] == str(stage + 1)], count.right_answers(stage)
            scores = {
                row["player_id"]: int(row["total"]) if row["bot"] == "1" else POINTS * right[row["player_id"]]
                for row in rows
            }
            points.update(party_points(scores, {row["player_id"] for row in rows if row["forfeit"] == "1"}))
        for row in self.page("look")["event"][1]["standings"] if self.live else ():
            assert row["points"] == points[row["person"]["player"]], (row, points)
        credit = self.page("file", event=self.id, kind="credit")
        assert sum(int(row["moves_made"]) for row in credit) == len(count.moves)
        return points

    def _lesson(self, count: Count, moves: list[dict[str, str]]) -> Counter[str]:
        credit = {row["student_id"]: row for row in self.page("file", event=self.id, kind="credit")}
        coins = Counter({student: sum(map(COINS.__getitem__, count.moves_by(student))) for student in credit})
        for student, row in credit.items():
            assert (int(row["moves_made"]), int(row["coins"])) == (len(count.moves_by(student)), coins[student]), row
        results = self.page("look")["results"][1] if self.live else self.page("results", event=self.id)["results"]
        for x, percent, *_ in results["charts"][0]["chart"]["series"][0]["points"] if count.moves else ():
            assert (percent > 0) == any(turn == x + 1 and move == "SHARE" for (_, _, turn), move in count.moves.items())
        return coins

    def _quiz(self, count: Count, moves: list[dict[str, str]]) -> Counter[str]:
        report = self.page("look")["report"][1] if self.live else self.page("results", event=self.id)["report"]
        on_page = {pupil["student_id"]: (pupil["correct"], pupil["cells"]) for pupil in report["pupils"]}
        marks = {row["student_id"]: list(row.values()) for row in self.page("file", event=self.id, kind="marks")}
        assert marks.keys() >= set(filter(None, map(count.student_of, (key[0] for key in count.moves))))
        for student, (_, _, correct, out_of, _, _, *cells) in marks.items():
            expected = count.correct(student), count.cells(student)
            assert (int(correct), [int(cell) if cell else None for cell in cells]) == expected == on_page[student], (
                marks[student],
                expected,
            )
            assert int(out_of) == len(count.counted)
        for phone in self.phones if self.live and count.counted else ():
            if any(player == phone.id for player, _, _ in count.moves):
                said = f"You got {count.correct(count.student_of(phone.id))} of {len(count.counted)} right."
                assert phone.mirror.lesson and phone.mirror.lesson.lines[0] == said, (phone.mirror.lesson, said)
        return Counter({student: POINTS * count.correct(student) for student in marks})
