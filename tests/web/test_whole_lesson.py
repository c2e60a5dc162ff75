"""Strangers, Partners, Unknown end in French, from the host's page of a dedicated server, with forty students."""

import html
import re
from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

import pytest

from lanarcade.engine.model import Reply
from lanarcade.engine.phrase import BLANK
from lanarcade.engine.words import joined, t, tc
from lanarcade.games.steal_share.model import SHARE_OR_STEAL, RoundScored
from lanarcade.languages import language_for
from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import GiveName
from tests.languages.real import own_and_foreign, said
from tests.lessons.classroom import Classroom
from tests.web.host_page import HostTab, dedicated

TAG = "fr"
PARTS = ("Strangers", "Partners", "Unknown end")
PAYS = {("SHARE", "SHARE"): 3, ("STEAL", "STEAL"): 1, ("STEAL", "SHARE"): 5, ("SHARE", "STEAL"): 0}
IDLE, MOVER, LATE = "s100", "s101", "s139"
NAMES = {f"s{100 + n}": f"Student {chr(65 + n // 26)}{chr(97 + n % 26)} Ñandú" for n in range(40)}


def french(english):
    return said(TAG, english)


def ready(name):
    """Of a ready lesson, or of one of its parts."""
    return tc("ready lesson", name)


def count(status, number):
    return t("{label}: {value}", label=t(status), value=number)


class Teacher(HostTab):
    """`read` holds every text that was showing as she clicked."""

    def __init__(self, browser, link):
        super().__init__(browser, link, locale="fr-FR")
        self.read = set()

    def click(self, *names):
        for name in names:
            self.button(name).wait_for()
            self.read.update(text for _, text in self.wording())
            super().click(name)

    def onward(self, *steps):
        self.click(*(joined(" ", [t(step), "▶"]) for step in steps))


class Sent(NamedTuple):
    student: str
    part: str
    time: int
    match: int
    round: int
    choice: str


class Students(Classroom):
    """They note what they send. Nothing here is read from the server's results."""

    def __init__(self, arcade):
        super().__init__(arcade, 0)
        self.sent, self.devices, self.until_round = {}, defaultdict(list), 1000

    def arrive(self, student, typed=None, **credentials):
        client, rng = self.join("Nickname", language=TAG, **credentials), Random(student)

        def habit(match):
            if student == IDLE or not match.prompt or match.view.round > self.until_round:
                return None
            stage, key = client.mirror.event.stage, (student, match.info.match, match.view.round)
            part = PARTS[max(stage - 7, 0)]
            choice = "SHARE" if rng.random() < (0.3 if stage < 8 else 0.85) else "STEAL"
            self.sent.setdefault(key, Sent(student, part, stage + 1 if stage < 8 else key[2], *key[1:], choice))
            [button] = [french(one) for one in SHARE_OR_STEAL[1] if one == self.sent[key].choice]
            return Reply(match.prompt.id, match.prompt.choices.index(button))

        self.habits[client] = habit
        self.devices[student].append(client)
        if not credentials:
            client.do(GiveName(typed or student))
        return client

    def coins(self):
        """A bot's or a stand-in's move is as the student was shown it. Any other is as the other student sent it."""
        tables, coins = defaultdict(dict), Counter()
        for one in self.sent.values():
            tables[one.match, one.round][one.student] = one.choice
        for one in self.sent.values():
            others = [choice for student, choice in tables[one.match, one.round].items() if student != one.student]
            others = others or [
                event.choices[1 - update.seat]
                for device in self.devices[one.student]
                for update in device.received(Update)
                for event in update.events
                if update.match == one.match and isinstance(event, RoundScored) and event.round == one.round
            ]
            coins[one.student] += PAYS[one.choice, others[0]]
        return coins


def figures(host, title):
    table = host.page.get_by_label(french(t("{title}, in figures", title=t(title))))
    header, *rows = (row.locator("th, td").all_text_contents() for row in table.locator("tr").all())
    return {(part, row[0]): cell for row in rows for part, cell in zip(header[1:], row[1:], strict=True) if cell}


def reading(choices):
    percent = round(100 * sum(one.choice == "SHARE" for one in choices) / len(choices), 1)
    number = french(t("{number}%", number=percent if percent % 1 else int(percent)))
    return f"{number} ({len({one.student for one in choices})})"


@pytest.mark.timeout(400)
def test_the_first_lesson_in_french_agrees_with_what_the_students_sent(browser):
    with dedicated("--pace", "0.02") as arcade, Teacher(browser, arcade.link) as host:
        host.open("People")
        assert "#people" in host.page.url and not any(
            arcade.server.config.host_secret in url.partition("#")[0] for url in host.urls
        )
        names = "Paste the names, one on each line, with or without student ids"
        host.fill(names, "Econ 101\n\n" + "\n".join(f"{name}\t{key}" for key, name in NAMES.items()))
        host.click("Read the list", "Use this list")
        host.sees(count("Absent", 40))
        room = Students(arcade)
        for number, student in enumerate(list(NAMES)[:-1]):
            room.arrive(student, NAMES[student].lower().replace("ñ", "n") if number % 2 else student)
        host.sees(joined(" · ", [count("Absent", 1), count("Here", 39)]))
        host.open("Room")
        title = ready("Strangers, Partners, Unknown end")
        host.click(t("Start {title}", title=title))
        host.onward("INSTRUCTIONS", "BEGIN PLAYING")

        for pairing in (1, 2):  # The idle student holds the room up twice, and is then no longer waited for.
            room.until(
                lambda: (
                    sum(one.time == pairing for one in room.sent.values()) == 38
                    and room.step.status == "1 group still playing"
                )
            )
            host.click("Close the round")
        room.at("results")
        room.arrive(LATE)
        host.onward("NEXT PART")
        room.until_round = 3
        host.onward("BEGIN PLAYING")

        old = room.devices[MOVER][0]
        room.until(lambda: old.match and old.view.round == 4)
        room.drop(old)
        host.open("People")
        host.click(t("More about {name}", name=NAMES[MOVER]), "Code for a new device")
        new = room.join("Nickname", language=TAG)
        new.send(GiveName(host.page.locator(".big-number").text_content()))
        new.last_word()
        del room.habits[new]
        again = room.arrive(MOVER, player=new.id, secret=new.mirror.welcome.secret)
        assert again.id == old.id and again.sees(lambda view: view.round == 4)
        room.until_round = 1000
        host.open("Room")
        room.at("results")
        host.onward("NEXT PART", "BEGIN PLAYING")
        room.until(lambda: all(one.mirror.event.phase == "over" for one in room.habits))

        sent = list(room.sent.values())
        last = max(one.round for one in sent if one.part == "Unknown end")
        by_point = defaultdict(list)
        for one in sent:
            by_point[french(ready(one.part)), str(one.time)].append(one)
        host.catch_up()
        host.sees("To discuss")
        assert len(by_point) == 8 + 8 + last and last >= 6
        assert figures(host, "Sharing by round") == {point: reading(choices) for point, choices in by_point.items()}

        made, coins, due = Counter(one.student for one in sent), room.coins(), 16 + last
        assert made == dict.fromkeys(set(NAMES) - {IDLE}, due) | {LATE: due - 8}
        expected = [
            [key, name, *map(str, ({IDLE: 0, LATE: 2}.get(key, 3), made[key], due - made[key], coins[key]))]
            for key, name in NAMES.items()
        ]
        assert [list(row.values()) for row in host.sheet("Credit sheet")] == expected and len(expected) == 40

        moves = host.sheet("Every move")
        own = [row for row in moves if row["bot"] == row["late"] == "0"]
        assert Counter(
            (
                row["student_id"],
                row["part"],
                int(row["pairing" if row["part"] == "Strangers" else "round"]),
                row["move"],
            )
            for row in own
        ) == Counter((*one[:3], one.choice) for one in sent)
        assert {(row["student_id"], row["earned"]) for row in moves if row["late"] == "1"} == {(IDLE, "0")}
        assert sum(row["bot"] == "1" for row in moves) == 8
        assert len({(row["student_id"], row["player_id"]) for row in moves if row["bot"] == "0"}) == 40

        before = {(row["match"], row["player_id"], int(row["round"]) + 1): row["opponent_move"] for row in moves}
        replies = defaultdict(list)
        for row in own:
            if met := before.get((row["match"], row["player_id"], int(row["round"]))):
                tick = "Was robbed" if met == "STEAL" else "Was shared with"
                replies[french(ready(row["part"])), french(tick)].append(
                    Sent(row["student_id"], "", 0, 0, 0, row["move"])
                )
        live = figures(host, "What came next")
        assert live == {point: reading(choices) for point, choices in replies.items()}
        handout = host.download("Handout").decode()
        printed = {html.unescape(text) for text in re.findall(">([^<]+)<", handout)}
        finding = t("{part} against {other}", part=ready("Partners"), other=ready("Strangers"))
        assert {french(title), french(finding)} <= printed and f'<html lang="{TAG}">' in handout
        report = host.page.locator(".report").text_content()
        assert french("Whom the class played most like") in report
        of_a_window = [forms[0] for (_, text), forms in language_for(TAG).entries.items() if "window" in text]
        assert not any(max(BLANK.split(one), key=len) in report for one in of_a_window)  # This server has none.

        host.open(tc("saved results", "Records"))
        host.page.get_by_role("button", name=french(title)).click()
        host.sees("To discuss")
        assert figures(host, "What came next") == live
        for texts, least in ((host.read, 60), (printed, 10)):
            own, foreign = own_and_foreign(texts, TAG, ["en"])
            assert foreign == set() and len(own) >= least
