"""Which of a host's files are shared, as they change and from one run to the next."""

import json

import pytest

from lanarcade.engine.refusal import Refusal
from lanarcade.quiz.packs import Packs, built_in
from tests.quiz.test_packs import write

pytestmark = pytest.mark.usefixtures("no_child")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "packs"


def offered(packs):
    packs.scan()
    return set(packs.stock.shared) - set(built_in())


@pytest.fixture
def packs(folder):
    write(folder / "fun.txt")
    write(folder / "test.txt")
    packs = Packs(folder)
    assert offered(packs) == set()
    packs.share("Fun", True)
    return packs


def test_the_choice_is_stored_with_a_version(packs, folder):
    assert offered(packs) == offered(Packs(folder)) == {"Fun"}
    assert json.loads((folder.parent / "shared-packs.json").read_text())["version"] == 1
    packs.share("Fun", False)
    assert offered(packs) == offered(Packs(folder)) == set()


@pytest.mark.parametrize("running", [True, False])
@pytest.mark.parametrize("change", ["replaced", "renamed", "swapped"])
def test_a_file_that_takes_the_name_or_the_words_of_a_shared_one_is_private(packs, folder, change, running):
    if change == "renamed":
        (folder / "fun.txt").rename(folder / "exam.txt")
    elif change == "swapped":
        write(folder / "test.txt", "Secret?").replace(folder / "fun.txt")
    else:
        write(folder / "fun.txt", "Secret?")
    assert offered(packs if running else Packs(folder)) == set()


def test_a_deleted_file_comes_back_private(packs, folder):
    (folder / "fun.txt").unlink()
    packs.scan()
    write(folder / "fun.txt")
    assert offered(packs) == set()


@pytest.mark.parametrize("place", ["packs", "elsewhere"])
def test_a_file_named_at_the_start_is_shared_for_that_run_alone(tmp_path, folder, place):
    packs = Packs(folder)
    packs.add(write(tmp_path / place / "pub.txt"), keep=False, share=True)
    assert (offered(packs), offered(Packs(folder))) == ({"Pub"}, set())
    packs.share("Pub", False)
    assert offered(packs) == set()


@pytest.mark.parametrize("text", ["{", '{"version": 2, "files": "all"}'])
def test_a_damaged_or_newer_list_shares_nothing(packs, folder, text):
    (folder.parent / "shared-packs.json").write_text(text)
    assert offered(Packs(folder)) == set()


def test_a_choice_that_cannot_be_stored_holds_for_now_and_says_so(packs, folder):
    (folder.parent / "shared-packs.json").unlink()
    (folder.parent / "shared-packs.json").mkdir()
    with pytest.raises(Refusal, match="only until the server stops"):
        packs.share("Fun", False)
    assert offered(packs) == set()


def test_with_no_guests_every_pack_is_used_and_none_becomes_shared(packs, folder):
    assert offered(Packs(folder, guests=False)) == {"Fun", "Test"}
    assert offered(Packs(folder)) == {"Fun"}
