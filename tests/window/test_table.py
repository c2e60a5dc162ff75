"""Options, bots, algorithms, results and rematches."""

import pygame
import pytest

from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.ui.dialogs import TextDialog
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.steal_share.strategies import STRATEGIES, title_of
from lanarcade.protocol.requests import Ready


@pytest.fixture
def owner(window, server):
    window.join(server)
    window.click("steal-share")
    window.reaches(TableScreen)
    return window


def open_dial(window, label):
    window.tab_to(label)
    window.key(pygame.K_RETURN)


@pytest.mark.parametrize("rounds", [15, 200])
def test_the_dropdown_sets_the_length_of_the_match(owner, server, rounds):
    rival = owner.seat(server.player())
    owner.click("pick")
    assert [widget.label for widget in owner.top.widgets()] == ["15 rounds", "200 rounds"]
    owner.click(f"{rounds} rounds", "ready")
    rival.do(Ready(pick=rounds))
    owner.widget("SHARE")
    assert owner.view.rounds == rounds


def test_a_click_beside_a_dropdown_only_closes_it(owner):
    leave = owner.widget("back").rect.center
    owner.click("pick")
    owner.click_at(leave)
    owner.click("ready")
    owner.until(lambda: owner.mirror.me.ready)


def test_options_are_stepped_chosen_and_typed(owner, server):
    rival = owner.seat(server.player())
    owner.tab_to("Rounds")
    owner.key(pygame.K_RIGHT)
    open_dial(owner, "Starting coins")
    owner.click("50")
    open_dial(owner, "Lone thief")
    owner.click("Other…")
    for wrong in ("many", "-1001", "1001", ""):
        owner.key(pygame.K_a, mod=pygame.KMOD_CTRL)
        owner.type(wrong)
        owner.key(pygame.K_RETURN)
        assert isinstance(owner.top, TextDialog)
    owner.type("77")
    owner.key(pygame.K_RETURN)
    rival.until(lambda mirror: mirror.table.options["thief"] == 77)
    assert (rival.table.options["rounds"], rival.table.options["coins"]) == (1, 50)


def test_a_time_can_be_typed_with_a_fraction_and_a_count_cannot(owner):
    def type_in(label, typed):
        open_dial(owner, label)
        owner.click("Other…")
        offered = owner.widget("field").draft.value
        owner.enter(typed)
        return offered

    type_in("Time to move", "45")
    owner.until(lambda: owner.mirror.table.options["move_time"] == 45)
    assert type_in("Time to move", "2.5") == "45"
    owner.until(lambda: owner.mirror.table.options["move_time"] == 2.5)
    type_in("Lone thief", "2.5")
    assert isinstance(owner.top, TextDialog)


def test_only_the_owner_is_offered_the_options(window, server):
    window.sit_with(server, "steal-share")
    assert [widget.enabled for widget in window.top.widgets() if widget.name == "Rounds"] == [False]


def test_a_bot_is_added_changed_and_removed(owner):
    def bots():
        return [member.name for member in owner.mirror.table.members if member.bot]

    first, second = (bot.title for bot in owner.mirror.games["steal-share"].bots[:2])
    owner.click("ADD BOT", first)
    owner.until(lambda: bots() == [first])
    owner.click("CHANGE BOT", second)
    owner.until(lambda: bots() == [second])
    owner.click("CHANGE BOT", "REMOVE THE BOT")
    owner.until(lambda: bots() == [])


def test_the_picker_offers_every_algorithm_and_one_plays_the_match(window, server):
    [rival] = window.play_with(server, "steal-share", rounds=15)
    window.click("algorithm")
    assert all(window.find(title_of(name)) for name in STRATEGIES)
    window.click(title_of("tit-for-tat"))
    window.until(lambda: window.view.algorithm == "tit-for-tat")
    assert not window.find("SHARE") and not window.find("STEAL")
    rival.play(Choose(1, "STEAL"))
    for number in range(2, 16):
        rival.sees(lambda view, number=number: view.round == number and view.open)
        rival.play(Choose(number, "SHARE"))
    assert rival.outcome().scores == (5 + 0 + 13 * 3, 0 + 5 + 13 * 3)
    assert rival.view.choices(window.scene.seat)[:3] == ("SHARE", "STEAL", "SHARE")


@pytest.mark.parametrize(("coins", "words"), [(1, "only scraps"), (0, "both steal!")])
def test_two_thieves_are_said_to_get_scraps_only_if_they_do(window, server, written, monkeypatch, coins, words):
    monkeypatch.setattr("lanarcade.games.steal_share.window.REVEAL_SECONDS", 3600)
    [rival] = window.play_with(server, "steal-share", rounds=2, both_steal=coins)
    window.click("STEAL")
    rival.play(Choose(1, "STEAL"))
    window.until(lambda: any(words in line for line in written()))


def test_barred_algorithms_are_not_offered(window, server):
    window.play_with(server, "steal-share", algorithms=False)
    window.widget("SHARE")
    assert not window.find("algorithm")


@pytest.mark.parametrize(
    ("mine", "theirs", "sounds"), [("STEAL", "SHARE", ["steal", "win"]), ("SHARE", "STEAL", ["lose", "defeat"])]
)
def test_a_result_and_then_a_rematch(window, server, mine, theirs, sounds):
    [rival] = window.play_with(server, "steal-share", rounds=1)
    first = window.mirror.match.info.match
    window.click(mine)
    rival.play(Choose(1, theirs))
    window.widget("REMATCH")
    assert window.app.sounds[-2:] == sounds
    window.click("REMATCH")
    rival.outcome()
    rival.do(Ready())
    window.widget("SHARE")
    assert window.mirror.match.info.match > first
    assert window.view.scores == (0, 0)


def test_start_now_asks_before_it_leaves_someone_out(window, server):
    window.join(server)
    window.click("+ NEW TABLE", "Deny and Conquer")
    keen, idle = (window.seat(server.player(name)) for name in ("Keen", "Idle"))
    keen.do(Ready())
    window.click("ready", "START NOW")
    assert window.dialog("START WITHOUT THEM?").message == "Idle will only watch this match."
    window.click("WAIT")
    assert window.mirror.match is None
    window.click("START NOW", "START")
    idle.sees(lambda view: view)
    assert idle.match.seat is None


def test_a_watcher_takes_a_free_seat_in_a_running_match(window, server):
    ann, _ = server.table("rps")
    window.join(server)
    window.click(f"watch {ann.table.table}")
    window.reaches(MatchScreen)
    window.click("SIT DOWN")
    window.until(lambda: window.mirror.match and window.mirror.match.seat == 2)


@pytest.mark.parametrize(("answer", "table"), [("JOIN IT", 1), ("NEW TABLE", 2)])
def test_a_games_card_offers_a_friends_table_that_has_options_of_its_own(window, server, answer, table):
    server.table("deny-conquer", 1, seats=8)
    window.join(server)
    window.widget("join 1")
    window.click("deny-conquer", answer)
    assert window.reaches(TableScreen).table.table == table
