from lanarcade.client.screens.records.replay import ReplayScreen
from lanarcade.records.recorder import Recorder
from tests.addons.conftest import game_file, serve  # noqa: F401 - a fixture
from tests.records.support import saved


def test_the_example_is_played_by_slider_and_keyboard_and_replayed(window, serve):  # noqa: F811
    with Recorder(print) as recorder:
        (rival,) = window.play_with(serve(recorder=recorder), "two-thirds", seats=2, rounds=2)
        window.until(lambda: window.top.focus.name == "reply")
        first = window.mirror.match.prompt
        window.enter("101")
        assert "from 0 to 100" in window.toasts[-1]
        slider = window.widget("slider").rect
        window.drag([slider.midleft, slider.center])
        window.release()
        window.click("LOCK IT IN")
        rival.reply(90)
        window.until(lambda: window.mirror.match.prompt not in (None, first) and window.top.focus.name == "reply")
        window.enter("7")
        rival.reply(90)
        assert window.until(lambda: window.mirror.match.verdict).headline == "YOU WIN!"
        saved(1)
    window.click("LEAVE TABLE", "back")
    window.click("back", "RECORDS", "match 1")
    replay = window.reaches(ReplayScreen)
    window.until(lambda: replay.at_results)
    assert [row.cells[0] for row in replay.playback.match.board.rows] == ["7", "90"]


def test_rows_of_games_and_lists_of_options_page(window, serve):  # noqa: F811
    many = "    options = {f'o{n}': Option(f'Option {n}', 0, 0, 9) for n in range(12)}\n"
    files = {f"g{n}": game_file("yield").replace('"mine", "Mine"', f'"g{n}", "Z{n}"') + many for n in range(9)}
    window.join(serve(files))
    while not window.find("g8"):
        window.click("▶")
    window.click("g8")
    window.widget("Option 0")
    assert not window.find("Option 11")
    window.click("▼", "Option 11")
