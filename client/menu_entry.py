"""The game's entry in a Linux applications menu, as the freedesktop Desktop Entry format has it."""

import io
import os
import re
import sys
from pathlib import Path

import pygame

from lanarcade.children import FROZEN
from lanarcade.engine.words import t

from .gfx.text import said

ICON_SIZE = 256
LAUNCHER = Path(__file__).resolve().parent.parent / "run-client.sh"


def available() -> bool:
    return sys.platform == "linux"


def install(icon: pygame.Surface) -> Path:
    """Add the entry, or replace it, and return its file. Raises OSError if it cannot be written."""
    data = _data_home()
    picture = data / f"icons/hicolor/{ICON_SIZE}x{ICON_SIZE}/apps/lanarcade.png"
    entry = data / "applications/lanarcade.desktop"
    fields = {
        "Type": "Application",
        "Name": "LAN Arcade",
        "Comment": said(t("Party games for everyone on your network")),
        "Exec": " ".join(_quote(argument) for argument in _command()),
        # A path shows at once, where a name waits for the icon theme's cache.
        "Icon": str(picture),
        "Terminal": "false",
        "Categories": "Game;ArcadeGame;",
    }
    text = "[Desktop Entry]\n" + "".join(f"{key}={_escape(value)}\n" for key, value in fields.items())
    try:
        content = text.encode()
    except UnicodeEncodeError as error:
        raise OSError(t("A menu entry cannot name a folder whose name is not UTF-8. Rename it.")) from error
    _write(picture, _png(icon))
    _write(entry, content)
    return entry


def _data_home() -> Path:
    # The base directory specification says to ignore a relative path.
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local/share"


def _command() -> list[str]:
    # Our path is never the first word: GLib looks that up before it undoes %%, and it may hold no "=".
    if FROZEN:
        return ["/bin/sh", "-c", 'exec "$0"', sys.executable]
    if LAUNCHER.is_file():
        return ["/bin/sh", str(LAUNCHER)]
    return ["/bin/sh", "-c", 'exec "$0" -P -m lanarcade.client', sys.executable]


def _quote(argument: str) -> str:
    if re.fullmatch(r"[\w/.-]+", argument):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _escape(value: str) -> str:
    return value.translate(str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"}))


def _png(icon: pygame.Surface) -> bytes:
    """The icon, enlarged here because a desktop would blur its pixels."""
    longest = max(icon.get_size())
    zoom = ICON_SIZE // longest or ICON_SIZE / longest
    enlarged = pygame.transform.scale_by(icon, zoom)
    square = pygame.Surface((ICON_SIZE, ICON_SIZE), pygame.SRCALPHA)
    square.blit(enlarged, enlarged.get_rect(center=square.get_rect().center))
    png = io.BytesIO()
    pygame.image.save(square, png, "png")
    return png.getvalue()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
