"""The rules of Con Artist, written with the public kit alone."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from typing import Any

from lanarcade.gamekit import Deck, Game, Option, Phase, Seats, choice, listed, t, text

from .answers import Style
from .model import FINDING, FOOLING, KNOWN, LANDING_SECONDS, Answer, Beat, Stage

LONGEST = 36  # Twelve answers of this length fit on the TV.
SPARE_PROMPTS = 3
IDLE_AFTER = 2  # Questions missed in a row.
SAVOURED = 3  # So many of the best fakes get their full time, and the others are hurried through.

Steps = Generator[Phase, Any, None]


def laps_and_subjects(rounds: int, players: int) -> tuple[int, int]:
    """Nobody is the subject twice unless everyone is."""
    return max(rounds // players, 1), min(rounds, players)


class ConArtist(Game):
    name = "con-artist"
    # Translators: A game's title. Players invent answers for a friend, and try to pick the true one.
    title = t("Con Artist")
    card = (
        t("Answer a question about yourself truthfully. Your friends then write fakes, and try to pick the truth."),
        t(
            "Finding the truth earns {finding}, and each friend that your fake fools earns {fooling}.",
            finding=FINDING,
            fooling=FOOLING,
        ),
        t(
            "When it is about you, you earn {known} for each friend who knew you. "
            "Whoever is furthest behind goes next.",
            known=KNOWN,
        ),
    )
    seats = Seats(least=3, most=12, usual=6)
    options = {"rounds": Option(t("Most rounds"), usual=6, low=1, high=12)}
    people_only = True
    outlasts_leavers = True
    dealt_from = Deck("prompts", 12 * (1 + SPARE_PROMPTS))

    def play(self) -> Steps:
        laps, subjects = laps_and_subjects(self.settings["rounds"], len(self.names))
        self._misses = Counter[int]()
        self._style = Style(self.table_languages())
        self._rounds = laps * subjects
        for laps_left in reversed(range(laps)):
            truths = yield from self._gather_truths()
            self._written_in = yield from self._gather_languages({seat: truth for seat, (_, truth) in truths.items()})
            for turns_left in range(subjects, 0, -1):
                waiting = [seat for seat in truths if seat in self.players]
                if not waiting or len(self.players) < self.seats.least:
                    break
                self._rounds = self.round + min(turns_left, len(waiting)) + laps_left * subjects
                # A large table has no time for everyone, and the subject can earn the most.
                subject = min(waiting, key=lambda seat: (self.scores[seat], self.rng.random()))
                yield from self._play_round(subject, *truths.pop(subject))
            if len(self.players) < self.seats.least:
                return
        if not self.round:
            yield self.show(t("Nobody told the truth"), scene=Stage("notice", t("Nobody told the truth")), wipeable=())

    def _gather_truths(self) -> Generator[Phase, Any, dict[int, tuple[str, str]]]:
        """By seat, a question and its true answer."""
        questions = {seat: self.deal_card().text for seat in self.players}
        prompts = {
            seat: text(question, longest=LONGEST, swaps=[self.deal_card().text for _ in range(SPARE_PROMPTS)])
            for seat, question in questions.items()
        }
        advice = t("Answer truthfully, in a few words.")
        # What people type is not translated, so a truth in a language of its own would give itself away.
        if self._style.mixed:
            advice = t("All agree on one language. Then answer truthfully.")
        answers = yield self.ask(
            prompts,
            t("Tell the truth"),
            [advice],
            seconds=2 * self.settings["move_time"],
            check=lambda seat, answer: self._unreadable(answer),
            optional=self._idle(),
            wipeable=(),
            scene=Stage("truths", advice),
        )
        self._note_misses(self.players, answers)
        return {seat: (self.question_of(seat), answers[seat]) for seat in sorted(answers)}

    def _gather_languages(self, truths: dict[int, str]) -> Generator[Phase, Any, dict[int, str]]:
        """By seat, the truth's language, where only its writer can tell which that is."""
        names = self._style.lookalike_languages() if self._style.mixed else []
        seats = [seat for seat in self.players if seat in truths and not self._style.evident_language(truths[seat])]
        if len(names) < 2 or not seats:
            return {}
        question, advice = t("Which language did you write in?"), t("Fakes must be in the language of the truth.")
        prompts = dict.fromkeys(seats, choice(question, [*names, t("Another language")]))
        places = yield self.ask(prompts, t("Tell the truth"), [advice], wipeable=(), scene=Stage("truths", advice))
        return {seat: names[place] for seat, place in places.items() if place < len(names)}

    def _play_round(self, subject: int, question: str, truth: str) -> Steps:
        self.round += 1
        self._stage = Stage("faking", "", self.round, self._rounds, subject, question)
        friends = [seat for seat in self.players if seat != subject]
        fakes = yield self._ask_for_fakes(subject, friends, truth)
        self._note_misses(friends, fakes)
        trusted = friends[fakes.pop(subject)] if subject in fakes else None
        answers = self._merge(truth, fakes)
        if len(answers) == 1:
            yield self._beat("truth", t("Nobody wrote a fake, so nobody scores."), 4, *answers)
            return
        friends = [seat for seat in self.players if seat != subject]
        picks = yield self._ask_for_picks(subject, friends, answers)
        self._note_misses(friends, picks)
        favourite = picks.pop(subject, None)
        answers = [
            replace(one, pickers=tuple(s for s in sorted(picks) if picks[s] == place), favourite=place == favourite)
            for place, one in enumerate(answers)
        ]
        yield from self._reveal(subject, answers, trusted)

    def _ask_for_fakes(self, subject: int, friends: list[int], truth: str) -> Phase:
        def check(seat: int, fake: Any) -> str | None:
            if seat == subject:
                return None
            same = self._style.gist(fake) == self._style.gist(truth)
            return t("That is the truth! Write a fake.") if same else self._unreadable(fake)

        name = self.names[subject]
        asking = t("Write a fake that sounds like {name}.", name=name)
        caption = t("What would {name} say? Write a fake!", name=name)
        if language := self._written_in.get(subject):
            # Translators: The language is named as its speakers write it, such as Español.
            asking = caption = t("Write a fake for {name}. Language: {language}.", name=name, language=language)
        elif self._style.mixed:
            asking = caption = {
                "": t("Write a fake for {name}, in the agreed language.", name=name),
                "ja": t("Write a fake for {name}, in Japanese.", name=name),
                "zh": t("Write a fake for {name}, in Chinese.", name=name),
            }[self._style.evident_language(truth)]
        prompts = dict.fromkeys(friends, text(asking, longest=LONGEST))
        prompts[subject] = choice(t("Who do you trust to find your truth?"), [self.names[seat] for seat in friends])
        return self.ask(
            prompts,
            self._heading,
            [self._stage.question],
            seconds=1.5 * self.settings["move_time"],
            check=check,
            optional=[subject, *self._idle()],
            wipeable=(),
            scene=replace(self._stage, caption=caption),
        )

    def _merge(self, truth: str, fakes: dict[int, str]) -> list[Answer]:
        """In the order of the alphabet, which tells nothing."""
        styled, gist = self._style.styled, self._style.gist
        writers: dict[str, list[int]] = {}
        for seat in sorted(fakes):
            writers.setdefault(gist(fakes[seat]), []).append(seat)
        spellings = {styled(truth): [truth]}
        answers = [Answer(styled(truth), true=True)]
        for seats in writers.values():
            answers.append(Answer(min(styled(fakes[seat]) for seat in seats), writers=tuple(seats)))
            spellings[answers[-1].text] = [fakes[seat] for seat in seats]
        self._spellings = dict(sorted(spellings.items()))
        return sorted(answers, key=lambda one: one.text)

    def _ask_for_picks(self, subject: int, friends: list[int], answers: list[Answer]) -> Phase:
        texts, asking = [one.text for one in answers], t("Which is the truth?")
        prompts = {
            seat: choice(asking, texts, barred=[place for place, one in enumerate(answers) if seat in one.writers])
            for seat in friends
        }
        truth = [place for place, one in enumerate(answers) if one.true]
        prompts[subject] = choice(t("Which fake is your favourite?"), texts, barred=truth)
        return self.ask(
            prompts,
            self._heading,
            [self._stage.question],
            public=choice(asking, texts),
            optional=[subject, *self._idle()],
            wipeable=self._spellings,
            scene=replace(self._stage, beat="picking", caption=asking, answers=tuple(map(Answer, texts))),
        )

    def _reveal(self, subject: int, answers: list[Answer], trusted: int | None) -> Steps:
        before, truth = list(self.scores), next(one for one in answers if one.true)
        yield self._beat("opening", t("Who fell for what?"), 1.8)
        fakes = sorted((one for one in answers if one.pickers and not one.true), key=lambda one: len(one.pickers))
        for place, answer in enumerate([*fakes, truth]):
            if self.is_wiped(truth.text):
                break
            hurried = place < len(fakes) - SAVOURED
            if not self.is_wiped(answer.text):
                seconds = (1.1 if hurried else 1.9) + LANDING_SECONDS * len(answer.pickers)
                picked = t("Picked by {names}", names=self._listed(answer.pickers))
                picked = picked if answer.pickers else t("Nobody picked this one")
                yield self._beat("landing", picked, seconds, Answer(answer.text, answer.pickers))
            if not self.is_wiped(answer.text):
                yield self._prove(subject, answer, trusted) if answer.true else self._expose(answer, hurried)
        if self.is_wiped(truth.text):
            self.scores = before
            yield self._beat("notice", t("The truth was wiped, so nobody scores."), 4)
            return
        answers = [one for one in answers if not self.is_wiped(one.text)]
        caption = t("Who wrote what")
        for answer in answers:
            for seat in answer.writers:
                self.count_feat("fooled", seat, len(answer.pickers))
                self.count_feat("favourite", seat, answer.favourite)
            if answer.favourite:
                caption = t("The favourite fake was by {names}.", names=self._listed(answer.writers))
        for seat in truth.pickers:
            self.count_feat("found", seat)
        gains = {seat: score - before[seat] for seat, score in enumerate(self.scores)}
        yield self._beat("credits", caption, 3.5 + 0.4 * len(answers), *answers, gains=gains)

    def _expose(self, fake: Answer, hurried: bool) -> Phase:
        gains = dict.fromkeys(fake.writers, FOOLING * len(fake.pickers))
        self._pay(gains)
        notes = dict.fromkeys(fake.pickers, t("You were fooled!")) | dict.fromkeys(fake.writers, t("They fell for it!"))
        caption = t("A fake by {names}!", names=self._listed(fake.writers))
        return self._beat("exposed", caption, 1.7 if hurried else 2.8, fake, gains=gains, notes=notes)

    def _prove(self, subject: int, truth: Answer, trusted: int | None) -> Phase:
        gains = dict.fromkeys(truth.pickers, FINDING) | {subject: KNOWN * len(truth.pickers)}
        self._pay(gains)
        name, notes = self.names[subject], dict.fromkeys(truth.pickers, t("You found the truth!"))
        if trusted is None:
            caption = t("The truth!") if truth.pickers else t("Nobody knows the real {name}!", name=name)
        elif trusted in truth.pickers:
            caption = t("{name} trusted {friend}, and rightly!", name=name, friend=self.names[trusted])
        else:
            caption = t("{name} trusted {friend}. Oh dear.", name=name, friend=self.names[trusted])
        return self._beat("truth", caption, 4.5, truth, gains=gains, notes=notes)

    def _beat(
        self,
        beat: Beat,
        caption: str,
        seconds: float,
        *answers: Answer,
        gains: dict[int, int] | None = None,
        notes: dict[int, str] | None = None,
    ) -> Phase:
        paid = tuple((gains or {}).get(seat, 0) for seat in range(len(self.names)))
        lines = [self._stage.question] if beat == "opening" else [self._line(one, beat) for one in answers]
        ranked = sorted(range(len(paid)), key=lambda seat: -self.scores[seat])
        return self.show(
            caption,
            lines,
            # Translators: The heading over the points that each player has just won.
            (t("Won"), t("Points")),
            {seat: (f"+{paid[seat]}", self.scores[seat]) for seat in ranked if paid[seat] or beat == "credits"},
            seconds=seconds,
            notes=notes,
            reveal=True,
            wipeable=self._spellings,
            scene=replace(self._stage, beat=beat, caption=caption, answers=answers, gains=paid),
        )

    def _line(self, answer: Answer, beat: Beat) -> str:
        if answer.true:
            return t("{answer} (the truth)", answer=answer.text)
        if beat == "credits":
            # Translators: A fake, and who wrote it.
            return t("{answer} ({names})", answer=answer.text, names=self._listed(answer.writers))
        return answer.text

    @property
    def _heading(self) -> str:
        assert self._stage.subject is not None
        return t("All about {name}", name=self.names[self._stage.subject])

    def _pay(self, gains: dict[int, int]) -> None:
        for seat, points in gains.items():
            self.scores[seat] += points

    def _listed(self, seats: tuple[int, ...]) -> str:
        return listed([self.names[seat] for seat in seats])

    def _unreadable(self, answer: str) -> str | None:
        return None if self._style.styled(answer) else t("Use some letters or numbers.")

    def _note_misses(self, asked: list[int], answers: dict[int, Any]) -> None:
        for seat in asked:
            self._misses[seat] += 1
        for seat in answers:
            self._misses[seat] = 0

    def _idle(self) -> list[int]:
        """They are still asked, but nobody waits for them, unless nearly everyone has stopped."""
        idle = [seat for seat in self.players if self._misses[seat] >= IDLE_AFTER]
        return idle if len(self.players) - len(idle) >= 2 else []
