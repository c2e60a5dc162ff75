"""The codes that a phone would scan, read back off a real screen and out of the dedicated server's banner."""

import re
import shutil
import sys

import pytest
import zxingcpp

from tests.lan.network import Network
from tests.support import eventually

SIZE = 1280, 720
HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}  # Light text on a dark terminal.
# Runs in the namespace. It clicks NAME, waits for ?NAME to come or !NAME to go, and saves a screenshot at a path.
HAND = f"""
import contextlib, subprocess, sys
from tests.support import eventually
from tests.test_two_windows import Desk
with contextlib.ExitStack() as stack:
    desk = Desk(stack, sys.argv[1], "Host", "{SIZE[0]}x{SIZE[1]}")
    desk.take_focus()
    for word in map(str.strip, sys.stdin):
        if word.endswith(".gray"):
            subprocess.run(["import", "-display", desk._display["DISPLAY"], "-window", "root", "-depth", "8", word])
        elif word.startswith("?"):
            desk.rect(word[1:])
        elif word.startswith("!"):
            eventually(lambda: word[1:] not in desk.window.shown)
        else:
            desk.click(word)
        print("done", word)
"""


@pytest.fixture
def lan():
    with Network() as network:
        yield network


def scan(grey, width):
    picture = memoryview(grey).cast("B", (len(grey) // width, width))
    return [code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)]


def printed_codes(lines):
    """Each run of lines that are made of blocks, decoded."""
    for block in re.findall(r"(?:^[█▀▄ ]{20,}\n)+", "\n".join(lines) + "\n", re.MULTILINE):
        rows = [[HALVES[cell][half] for cell in line] for line in block.splitlines() for half in (0, 1)]
        grey = b"".join(bytes(shade for shade in row for _ in range(4)) * 4 for row in rows)
        yield from scan(grey, len(rows[0]) * 4)


def banner(host):
    server = host.start("env", "PYTHONUTF8=1", sys.executable, "-m", "lanarcade", "serve")
    server.expect("Ctrl-C")
    return server.lines


def test_the_windows_code_follows_the_network_and_the_chosen_address(lan, tmp_path):
    if missing := [tool for tool in ("Xvfb", "xdotool", "import") if not shutil.which(tool)]:
        pytest.skip(f"Needs {', '.join(missing)}.")
    host = lan.host(subnets=())
    hand = host.python("-c", HAND, tmp_path)

    def do(*words):
        for word in words:
            hand.say(word)
            hand.expect(f"done {word}")

    def on_screen():
        do(shot := tmp_path / "screen.gray")
        return scan(shot.read_bytes(), SIZE[0])

    do("HOST", "?PROJECTOR VIEW")
    assert on_screen() == []
    first, second = ([f"http://{host.plug(subnet)}:7373/"] for subnet in (0, 1))
    for steps, page in (
        (["?NEXT ADDRESS"], first),
        (["NEXT ADDRESS"], second),
        (["PROJECTOR VIEW", "!PROJECTOR VIEW"], second),
        (["NEXT ADDRESS"], first),
    ):
        do(*steps)
        eventually(lambda page=page: on_screen() == page)
    fetch = f"import urllib.request as web; print(web.build_opener(web.ProxyHandler({{}})).open({first[0]!r}).status)"
    assert lan.host().run(sys.executable, "-c", fetch) == "200\n"


def test_the_dedicated_server_prints_a_code_for_each_address_the_likeliest_last(lan):
    host = lan.host(subnets=(0, 1))
    assert list(printed_codes(banner(host))) == [f"http://{address}:7373/" for address in reversed(host.addresses)]


def test_the_dedicated_server_says_when_it_is_on_no_network(lan):
    lines = banner(lan.host(subnets=()))
    assert list(printed_codes(lines)) == []
    assert any("on no network" in line for line in lines)
