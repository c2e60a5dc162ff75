import pygame

from lanarcade.client.screens.records.replay import ReplayScreen
from lanarcade.protocol.requests import ClaimHost, Nudge, Watch
from tests.addons.conftest import serve  # noqa: F401 - a fixture
from tests.addons.test_kit import BLUFF, asked
from tests.con_artist.table import at, say
from tests.nights.test_wiping import all_that_is_kept, play_con_artist
from tests.records.support import recording, saved
from tests.window import sofa

LONG = "grandmas wobbly marrow meatloaf no"


def as_host(window, arcade):
    send = window.top.visit.session.send
    send(ClaimHost(arcade.server.config.host_secret))
    window.until(lambda: window.mirror.house.host)
    return send


def reaches(window, beat):
    window.until(lambda: window.view.scene.get("beat") == beat, beat)


def can_type(window):
    window.until(lambda: window.find("reply") and window.top.focus.name == "reply")


def test_an_answer_is_wiped_from_its_replay(window):
    with recording() as arcade:
        play_con_artist(arcade.match("con-artist", 3, seats=3, rounds=1, move_time=3600))
        saved(1)
    window.click("RECORDS", "match 1")
    replay = window.reaches(ReplayScreen)
    window.key(pygame.K_END)
    window.until(lambda: replay.at_results)
    window.click("WIPE…", "Wipe: ZOUNDS")
    window.until(lambda: window.toasts == ["That is out of the records."])
    assert "zounds" not in all_that_is_kept()


def test_a_player_swaps_types_and_picks(window, server, written):
    rivals = window.play_with(server, "con-artist", 2, seats=3, rounds=1, move_time=3600)
    first = window.until(lambda: window.mirror.match.prompt).text
    can_type(window)
    window.key(pygame.K_RETURN)
    window.click("ANOTHER QUESTION")
    window.until(lambda: window.mirror.match.prompt.text != first)
    assert window.mirror.match.prompt.text in written()
    say(rivals[0], "truths", "custard")
    server.host().do(Nudge(rivals[0].table.table))
    reaches(window, "faking")
    can_type(window)
    window.enter("x" * 37)
    assert window.toasts[-1] == "An answer must have 1 to 36 characters."
    window.key(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.enter("Custard!")
    window.until(lambda: "That is the truth! Write a fake." in window.toasts)
    window.key(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.enter("anchovies")
    say(rivals[1], "faking", "bagpipe")
    say(rivals[1], "picking", "ANCHOVIES")
    window.widget("CUSTARD")
    assert not window.find("ANCHOVIES")
    window.click("CUSTARD")
    assert rivals[0].outcome().scores == (1, 0, 3)


def test_the_room_cannot_see_what_a_playing_host_types_or_picks(window, server, written):
    rivals = window.play_with(server, "con-artist", 2, seats=3, rounds=1, move_time=3600)
    send = as_host(window, server)
    window.app.settings.reduce_motion = True
    can_type(window)
    window.type("cus")
    begun = [words for words in written() if not words.isdigit()]
    window.type("tard")
    assert [words for words in written() if not words.isdigit()] == begun
    window.click("SHOW MY TYPING")
    assert "custard" in written()
    window.click("HIDE MY TYPING", "LOCK IT IN")
    window.until(lambda: not window.mirror.match.prompt)
    send(Nudge(rivals[0].table.table))
    for rival, fake in zip(rivals, ("anchovies", "bagpipe"), strict=True):
        say(rival, "faking", fake)
    reaches(window, "picking")
    window.move(window.widget("ANCHOVIES").rect.center)
    slips = [window.widget(words).rect for words in ("ANCHOVIES", "BAGPIPE", "CUSTARD")]

    def papers():
        return {tuple(window.picture().get_at((slip.right - 30, slip.centery))) for slip in slips}

    assert len(papers()) == 1  # The truth is barred to the subject, and looks like the rest.
    window.key(pygame.K_2)
    window.until(lambda: window.view.answer == 1 and window.scene.timer_age > 0.1)
    assert len(papers()) == 1


def test_the_tv_shows_twelve_long_answers_legibly_and_one_press_wipes(window, server, monkeypatch):
    monkeypatch.setattr("lanarcade.engine.phased._SHORTEST", 3600)  # Each beat lasts until the host moves it on.
    players = server.match("con-artist", 12, seats=12, rounds=1, move_time=3600)
    window.app.settings.reduce_motion = True
    window.join(server)
    send, table = as_host(window, server), players[0].table.table
    send(Watch(table))

    def on_tv(beat):
        reaches(window, beat)

        def draw():
            window.until(lambda: window.top.scene).draw(pygame.Surface((640, 360)))

        assert [words for words in sofa.small_print(draw) if not words.isdigit()] == sofa.collisions(draw) == []
        return " ".join(line.words for line in sofa.lines_drawn(draw))

    on_tv("truths")
    for player in players:
        say(player, "truths", f"{LONG} z")
    on_tv("faking")
    friends = [player for seat, player in enumerate(players) if seat != window.view.scene["subject"]]
    fakes = [f"{LONG} {letter}".upper() for letter in "abcdefghijk"]
    for friend, fake in zip(friends, fakes, strict=True):
        say(friend, "faking", fake)
    assert all(fake in on_tv("picking") for fake in fakes[:2])
    window.click(f"wipe {window.mirror.match.exhibits[0].key}")
    window.until(lambda: len(window.mirror.match.exhibits) == 11)
    assert fakes[0] not in on_tv("picking") and "(wiped)" in on_tv("picking")
    for friend in friends:
        say(friend, "picking", fakes[1] if friend is not friends[1] else f"{LONG} z".upper())
    for beat in ("opening", "landing", "exposed", "landing", "truth", "credits"):
        assert (LONG.upper() in on_tv(beat)) == (beat != "opening")
        send(Nudge(table))
    assert at(players[0], "credits") and {"drumroll", "gasp", "applause"} <= set(window.app.sounds)


def test_a_plain_game_pages_its_choices_and_a_host_wipes_from_its_board(window, serve, written):  # noqa: F811
    arcade = serve({"mine": BLUFF})
    [ann] = window.sit_with(arcade, "mine")
    as_host(window, arcade)
    window.start([ann])
    ann.reply("Rude word")
    can_type(window)
    window.enter("Polite")
    window.widget("Option 1")
    assert not window.find("Option 0")
    window.click("Wipe: Someone said “Rude word”.", "earlier choices")
    window.until(lambda: len(window.mirror.match.exhibits) == 29)
    assert "rude" not in " ".join(written()).lower()
    window.click("Last")
    asked(ann, "Which?")
    ann.reply(1)
    assert ann.outcome() and ("Polite", "29") in [row.cells for row in ann.match.board.rows]


def test_the_subject_is_not_told_to_fake_and_a_score_stands_apart_from_its_name(window, server, written):
    rivals = window.play_with(server, "con-artist", 2, seats=3, rounds=1, move_time=3600)
    can_type(window)
    window.enter("custard")
    window.until(lambda: not window.mirror.match.prompt)
    server.host().do(Nudge(rivals[0].table.table))
    reaches(window, "faking")
    window.click(window.until(lambda: window.mirror.match.prompt).choices[0])
    window.until(lambda: not window.mirror.match.prompt)
    assert not any("Write a fake" in words for words in written())
    name, score = sofa.lines_drawn(lambda: window.scene.draw(pygame.Surface((640, 360))))[-2:]
    assert score.words == "0" and score.letters.left - name.letters.right >= 10
