import errno
from pathlib import Path

import pytest
from msgspec import Struct

from lanarcade.stored import StoredFile


class Note(Struct):
    text: str = ""


@pytest.mark.parametrize(
    "data",
    [b"", b'{"version":1,"text":2}', b'{"version":1,"text":"\xff"}', b'{"version":1,"x":' + b"[" * 100_000],
    ids=["empty", "wrong type", "not utf-8", "nested"],
)
def test_a_damaged_file_is_set_aside(tmp_path, data):
    file = StoredFile(tmp_path / "note.json", Note, version=1)
    file.path.write_bytes(data)
    assert file.load() is None
    assert [path.read_bytes() for path in tmp_path.glob("note.json.damaged-*")] == [data]


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    file = StoredFile(tmp_path / "note.json", Note, version=1)
    file.save(Note("old"))
    monkeypatch.setattr(Path, "replace", full)
    file.save(Note("new"))
    assert "No space left" in file.problem
    assert (file.load(), list(tmp_path.iterdir())) == (Note("old"), [file.path])
