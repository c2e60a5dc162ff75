import io
import struct
import zlib

import pytest
from PIL import Image

from lanarcade.quiz.pictures import KEPT_BYTES, LARGEST, bounded
from tests.quiz.samples import drawing, noise, read_file


def claiming(width, height):
    data = drawing()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def quiz_naming(folder, *names):
    rows = "".join(f"Q{number}?,x,y,A,{name}\n" for number, name in enumerate(names))
    (folder / "quiz.csv").write_text("question,A,B,correct,picture\n" + rows, encoding="utf-8")
    return read_file(folder / "quiz.csv")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (drawing()[:200], "is damaged"),
        (b"<svg onload='x()'/>", "is not a JPEG"),
        (b"", "is not a JPEG"),
        (claiming(8000, 8000), "million pixels"),
        (claiming(60_000, 60_000), "million pixels"),
        (bytes(11 << 20), "larger than 10 MB"),
    ],
    ids=range(6),
)
def test_a_bad_picture_is_refused_by_name_and_the_rest_load(data, cause, tmp_path):
    (tmp_path / "bad.png").write_bytes(data)
    (tmp_path / "güt.png").write_bytes(drawing())
    found = quiz_naming(tmp_path, "bad.png", "güt.png")
    assert [bool(one.picture) for one in found.questions] == [False, True]
    assert len(found.notes) == 1 and '"bad.png"' in found.notes[0] and cause in found.notes[0]


def test_nothing_outside_the_files_folder_is_read(tmp_path):
    (secret := tmp_path / "secret.png").write_bytes(drawing())
    (folder := tmp_path / "quiz").mkdir()
    (folder / "link.png").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    names = ("../secret.png", "..\\secret.png", secret, "link.png", "up/secret.png", secret.as_uri(), "//host/a.png")
    found = quiz_naming(folder, *names)
    assert not any(one.picture for one in found.questions) and len(found.notes) == len(names)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "BMP", "noise"])
def test_any_picture_comes_out_small_and_then_stays_as_it_is(kind):
    kept = bounded(noise((2000, 1500)) if kind == "noise" else drawing(size=(1600, 900), kind=kind))
    picture = Image.open(io.BytesIO(kept))
    assert len(kept) <= KEPT_BYTES and picture.width <= LARGEST[0] and picture.height <= LARGEST[1]
    assert bounded(kept) == kept


def test_a_photograph_is_turned_upright_and_loses_its_details():
    details = Image.Exif()
    details.update({0x0112: 6, 0x010E: "Taken at home"})
    kept = bounded(drawing(kind="JPEG", exif=details))
    assert Image.open(io.BytesIO(kept)).size == (300, 400) and b"home" not in kept
