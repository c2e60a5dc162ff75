"""Consoles in a party or class event."""

from lanarcade.engine.words import ordinal
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import BeginClass, BeginParty, Join, Ready, SitOut
from tests.events.crowd import Crowd
from tests.support import Arcade


def teacher(server, *consoles):
    for console, words in consoles:
        console.shows(words)
    host = server.host()
    host.do(SitOut())
    return host


def final_points(host):
    event = host.until(lambda mirror: mirror.event and mirror.event.phase == "over" and mirror.event)
    return {standing.person.name: standing.points for standing in event.standings}


def test_a_person_gives_a_real_name_and_plays_every_stage_with_a_file(console, tmp_path):
    (tmp_path / "hawk.py").write_text("def strategy(history, rng):\n    return 'STEAL'\n")
    with Arcade(pace=0.02) as server:
        ann, hawk = console(server), console(server, "--bot", tmp_path / "hawk.py")
        host = teacher(server, (ann, "Which game?"), (hawk, "Waiting for an opponent."))
        host.do(BeginClass({"pairings": 2, "rounds": 2, "real_names": True}))
        ann.shows("What is yours?")
        ann.type("x" * 70 + "\nAnn Lee\nshare\nshare\nsteal\nsteal\n")
        assert final_points(host) == {"hawk": 12, "Ann Lee": 2}
        ann.shows("Final standings\n  1. hawk: 12 coins\n  2. Ann Lee: 2 coins\n")
        assert "A real name must have 1 to 60 characters." in ann.text
        assert "Standings\n  1. hawk: 10 coins\n  2. Ann Lee: 0 coins\n\nClass event, stage 2 of 2" in ann.text
        ann.type("steal\n15\n")  # Afterwards both go back to Quick play.
        ann.shows("Round 1 of 15")


def test_a_bot_sees_a_party_out_and_a_person_gives_up_the_painting(console):
    with Arcade(pace=0.02) as server:
        ann, bot = console(server, "--name", "Ann"), console(server, "--game", "three", "--bot", "--matches", 1)
        host = teacher(server, (ann, "Which game?"), (bot, "Waiting for an opponent."))
        host.do(BeginParty(("deny-conquer", "steal-share"), {"steal-share": {"rounds": 1}}))
        ann.shows("you give up this stage")
        ann.shows("Round 1 of 1")
        ann.type("steal\n")
        assert set(final_points(host)) == {"Ann", "Abacus"}
        assert bot.ending() == (0, "")
        assert bot.text.count("Match over") == 2
        assert "Final standings" in bot.text


def test_a_bot_says_that_it_is_a_program_so_it_can_be_barred(server, console):
    host = teacher(server, (console(server, "--bot"), "Waiting for an opponent."))
    server.player("Ann")
    host.do(BeginClass({"algorithms": False}))
    assert [standing.person.name for standing in host.until(lambda mirror: mirror.event).standings] == ["Ann"]


def test_bots_that_came_for_the_event_are_free_when_it_starts_and_leave_at_its_end(console):
    with Arcade(pace=0.02) as server:
        bots = [console(server, "--event", "--bot", name) for name in ("always-share", "always-steal")]
        host = teacher(server, *((bot, "Waiting for the host to start an event.") for bot in bots))
        host.do(BeginClass({"pairings": 1, "rounds": 2}))
        assert sorted(final_points(host).values()) == [0, 10]
        for bot in bots:
            assert bot.ending() == (0, "")
            assert bot.text.count("Match over") == 1
            assert "Final standings" in bot.text


def test_a_crowds_quiz_tells_the_true_place(console):
    with Arcade(pace=0.02) as server:
        ann = console(server, "--event")
        ann.shows("Waiting for the host")
        crowd = Crowd(server, 24, lean=False)
        crowd.host.do(BeginParty(("trivia",), {"trivia": {"questions": 1, "scoring": "speed"}}))
        crowd.seated()
        for number, player in enumerate(crowd.players):
            player.play(Answer(1, number % len(player.view.question.choices)))
        ann.type("a\n")
        scores = crowd.players[0].sees(lambda view: view.reveal and view.scores)
        mine = scores[[person.name for person in crowd.players[0].match.info.roster].index("Player")]
        ann.shows(f"You are {ordinal(1 + sum(score > mine for score in scores))} of 25.\n")
        assert "Playing: 25 people." in ann.text


def test_a_terminal_asks_before_it_starts_without_someone(console):
    with Arcade(defaults={"trivia": {"seats": 4}}) as server:
        ann = console(server, "--game", "trivia", terminal=True)
        ann.shows("Type bot to add one.")
        idle, keen = server.player("Idle"), server.player("Keen")
        for player in (idle, keen):
            player.do(Join(player.until(lambda mirror: mirror.lobby.tables)[0].table))
        idle.do(Ready(False))
        ann.shows("Waiting for Idle")
        ann.type("start\n")
        ann.shows("Start without Idle (yes or no)?")
        ann.type("yes\n")
        idle.sees(lambda view: view)
        assert idle.match.seat is None
