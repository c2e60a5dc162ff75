from importlib import resources

import pytest

from lanarcade.quiz import editing
from lanarcade.quiz.native import pack_bytes
from lanarcade.quiz.packs import Packs
from lanarcade.quiz.pictures import bounded
from lanarcade.quiz.reading import read_bytes
from tests.quiz.samples import drawing


def write(path, question="Why?"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{question}\nA) Yes\nB) No\nANSWER: A\n")
    return path


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "packs"


def test_built_in_packs(folder):
    library = Packs(folder).stock.packs
    texts = [question.text.casefold() for pack in library.values() for question in pack]
    assert len(library) >= 6
    assert len(set(texts)) == len(texts) >= 200
    for file in (resources.files("lanarcade.assets") / "questions").iterdir():
        assert read_bytes(file.read_bytes()).skipped == ()


def test_a_scan_follows_the_folder(folder):
    packs = Packs(folder)
    first = packs.stock.packs
    assert packs.scan() == []
    assert folder.is_dir()
    for name in ("pub_night.txt", ".hidden", "~$lock.xlsx", ".~lock.quiz.csv#"):
        write(folder / name)
    assert [report.summary() for report in packs.scan()] == ["Loaded 1 question from pub_night.txt as Pub Night."]
    assert packs.scan() == []
    assert "Pub Night" not in first
    write(folder / "pub_night.txt", "Why not?")
    assert packs.scan()[0].loaded == 1
    (folder / "pub_night.txt").write_text("")
    assert [report.error for report in packs.scan()] == ["it is empty."]
    assert packs.scan() == []
    assert packs.stock.packs["Pub Night"][0].text == "Why not?"
    (folder / "pub_night.txt").unlink()
    assert packs.scan() == []
    assert packs.stock.packs == first


@pytest.mark.parametrize("name", ["quiz.txt", ".quiz", "quiz~", "science.json", "x" * 60, "\u202e"])
def test_kept_files_destroy_nothing_and_names_never_collide(no_child, tmp_path, folder, name):
    packs = Packs(folder)
    built_in = len(packs.stock.packs)
    names = [packs.add(write(tmp_path / name, text), keep=True).pack for text in ("One?", "Two?", "One?")]
    assert [packs.stock.packs[pack][0].text for pack in names] == ["One?", "Two?", "One?"]
    assert all(pack.isprintable() and 0 < len(pack) <= 30 for pack in names)
    assert packs.scan() == []
    assert len(packs.stock.packs) == built_in + 2
    assert [report.loaded for report in Packs(folder).scan()] == [1, 1]


def test_a_file_that_is_not_kept_outlasts_a_scan(tmp_path, folder):
    packs = Packs(folder)
    packs.add(write(tmp_path / "once"), keep=False)
    assert packs.scan() == []
    assert "Once" in packs.stock.packs
    assert not list(folder.iterdir())


def test_failures_are_reported_and_lose_nothing(tmp_path, folder):
    packs = Packs(write(folder))  # A file where the folder should be.
    assert "cannot be opened" in packs.scan()[0].error
    assert packs.scan() == []
    assert "Could not keep a copy" in packs.add(write(tmp_path / "quiz"), keep=True).summary()
    for path in (tmp_path, tmp_path / "absent", tmp_path / "no\0name"):
        assert packs.add(path, keep=True).summary().startswith("Could not load")
    assert "Quiz" in packs.stock.packs


def test_a_dropped_file_does_not_change_the_pictures_of_a_pack_with_the_same_text(tmp_path, folder):
    for place, colour in (folder, "red"), (tmp_path, "blue"):
        place.mkdir(exist_ok=True)
        (place / "norms.csv").write_text("question,answer,picture\nHow is it written?,|x|,sign.png\n")
        (place / "sign.png").write_bytes(drawing(colour))
    Packs(folder).add(tmp_path / "norms.csv", keep=True)
    (restarted := Packs(folder)).scan()
    shown = {name: restarted.stock.packs[name][0].picture for name in restarted.stock.doubts}
    assert shown == {"Norms": bounded(drawing("red")), "Norms 2": bounded(drawing("blue"))}


def test_a_kept_file_with_two_readings_keeps_both_and_its_own_pictures(tmp_path, folder):
    (tmp_path / "art").mkdir()
    (file := tmp_path / "norms.csv").write_text("question,answer,picture\nHow is it written?,|x|,art\\sign.png\n")
    packs = Packs(folder)
    for colour in ("red", "blue", "red"):
        (tmp_path / "art" / "sign.png").write_bytes(drawing(colour))
        assert not packs.add(file, keep=True).error
    (tmp_path / "art" / "sign.png").unlink()
    restarted = Packs(folder)
    restarted.scan()
    for stock in (packs.stock, restarted.stock):
        shown = {name: stock.packs[name][0].picture for name in stock.doubts}
        assert shown == {"Norms": bounded(drawing("red")), "Norms 2": bounded(drawing("blue"))}


def test_a_file_with_two_readings_names_the_button_that_settles_it_and_no_plain_encoding(tmp_path, folder):
    (file := tmp_path / "norms.csv").write_text("question,answer\nHow is it written?,abs|norm\n")
    details = Packs(folder).add(file, keep=True).details()
    assert "Edit a copy" in details[0] and not any("ascii" in line for line in details)


def test_a_kept_file_with_pictures_still_has_what_was_skipped(tmp_path, folder):
    (tmp_path / "sign.png").write_bytes(drawing())
    (file := tmp_path / "signs.csv").write_text("question,A,B,correct,picture\nWhich?,x,y,A,sign.png\nAnd?,x,y,,\n")
    dropped, restarted = Packs(folder).add(file, keep=True), Packs(folder)
    assert dropped.skips == 1 and restarted.scan() == [dropped] and restarted.stock.packs["Signs"][0].picture


def test_a_pack_that_the_editor_cannot_open_is_still_read_or_reported(folder):
    data = pack_bytes(
        "Crêpes", [{"question": "Où a été créée la crêpe, à l'été ?", "type": "typed", "answers": ["Là"]}]
    )
    folder.mkdir()
    (folder / "a.pack.json").write_bytes(data)
    (folder / "b.pack.json").write_bytes(data.decode().encode("utf-16"))
    (folder / "deep.pack.json").write_text('{"questions": [{"a": ' + "[" * 5000)
    packs = Packs(folder)
    assert [report.error for report in packs.scan()] == ["", "", "the JSON is nested too deeply."]
    assert packs.stock.packs["Crêpes"] == packs.stock.packs["Crêpes 2"]
    assert list(editing.titles(folder)) == ["a.pack.json"]


def test_a_second_pack_of_one_file_name_is_still_the_editors(tmp_path, folder):
    packs = Packs(folder)
    for title in ("One", "Two"):
        (file := tmp_path / "quiz.pack.json").write_bytes(pack_bytes(title, []))
        packs.add(file, keep=True)
    assert editing.titles(folder) == {"quiz.pack.json": ("One", 0), "quiz 2.pack.json": ("Two", 0)}
