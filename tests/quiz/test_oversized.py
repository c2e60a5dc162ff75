"""Small files that unpack to millions of things. The system ends a reader that takes over 1 GB."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.quiz.test_everyday import HEAD
from tests.quiz.test_formats import workbook

resource = pytest.importorskip("resource")


def swollen(part, before, extra):
    copy = io.BytesIO()
    book = zipfile.ZipFile(io.BytesIO(workbook([["question"]])))
    with book, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as out:
        for name in book.namelist():
            data = book.read(name)
            out.writestr(name, data.replace(before, extra + before) if name.endswith(part) else data)
    return copy.getvalue()


FILES = {
    "styles": lambda: swollen("styles.xml", b"</cellXfs>", b"<xf/>" * 3_900_000),
    "a row": lambda: swollen("sheet1.xml", b"</row>", b"<c/>" * 4_900_000),
    "objects": lambda: b"[" + b"{}," * 6_900_000 + b"{}]",
    "bad rows": lambda: HEAD.encode() + b"a,b,c,d,Q\n" * 1_000_000,
}


def checked(path):
    limit = f"import resource; resource.setrlimit({resource.RLIMIT_AS}, (2**30, 2**30))"
    script = f"{limit}; import sys; from lanarcade.cli.main import main; sys.exit(main(['quiz', sys.argv[1]]))"
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, check=False)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
@pytest.mark.parametrize("name", FILES)
def test_an_oversized_file_gets_one_line(name, tmp_path):
    (tmp_path / "file").write_bytes(FILES[name]())
    result = checked(tmp_path / "file")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and ("too many" in line or "more than" in line) and not result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_fifty_thousand_questions_load(tmp_path):
    rows = (f"What is {n} and one more?,{n} exactly,{n + 1} exactly,none,B\n" for n in range(50_000))
    (tmp_path / "file").write_text(HEAD + "".join(rows))
    assert checked(tmp_path / "file").stdout.startswith("Loaded 50000 questions")
