"""What a browser is sent, made from the page's source when the first one asks.

Each index.html lists its style sheets and names its script. They become one sheet and one script, and the games'
scenes another such pair. All lie in a folder that is named by a hash of everything, so a browser may keep them for
ever, and can never mix two releases.
"""

import base64
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from .. import languages
from ..games.folders import all_folders, sprite_sheets
from .ideographs import FONTS, font_face
from .joining import Module, gather, join, trimmed

_LOADER = "/loader.js"
_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">\n')
_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')
_FONT = re.compile(r'url\("([^"]+\.woff2)"\)')


class Release(NamedTuple):
    pages: dict[str, bytes]  # The guests' "page" and the "host" page.
    files: dict[str, bytes]  # By path.
    words: dict[str, tuple[tuple[bytes, ...], str]]  # By the path of each file of words, its scripts and its tag.
    loader_hash: str  # Of the one script that stands in the pages themselves, as a security policy gives it.


@cache
def this_release() -> Release:
    return make_release(sources())


def sources() -> dict[str, bytes]:
    """By the path that an import or a link gives."""
    assets = files("lanarcade.assets")
    games = {path: data for folder in all_folders() for path, data in _walk(folder, f"/games/{folder.name}")}
    colours = [line.split() for line in _lines((assets / "palette.txt").read_text(encoding="utf-8"))]
    scenes = {path.split("/")[2].replace("_", "-"): path for path in games if path.endswith("/page.js")}
    made: dict[str, object] = {
        "COLOURS": colours,
        "GRIDS": "\n".join(_lines("\n".join(sprite_sheets()))),
        "SCENE_PATHS": scenes,
    }
    made["LANGUAGES"] = languages.tags()
    catalogues = {
        f"/{tag}.po": (languages.FOLDER / tag / languages.PHRASES).read_bytes() for tag in languages.tags()[1:]
    }
    return {
        **dict(_walk(files(__package__) / "page", "")),
        **dict(_walk(assets / "sounds", "/sounds")),
        **dict(_walk(assets / "fonts" / "12px", "/fonts")),
        **games,
        **catalogues,
        "/made.js": "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in made.items()).encode(),
        "/ideographs.css": "".join(
            font_face(f"Ideographs-{tag}", tag, f"fonts/{FONTS[tag][0]}") for tag in FONTS
        ).encode(),
        "/palette.css": f":root, :host {{ {' '.join(f'--{name}: #{value};' for _, name, value in colours)} }}".encode(),
    }


def make_release(source: dict[str, bytes]) -> Release:
    """Raises CannotJoin."""
    binary = (".wav", ".woff2", ".po")
    texts = {path: data.decode().replace("\r\n", "\n") for path, data in source.items() if not path.endswith(binary)}
    loader = trimmed(texts[_LOADER])
    # The loader is in the page already. To the other modules it is only its exports.
    scripts = texts | {_LOADER: "\n".join(re.findall(r"^export .*", loader, re.MULTILINE))}
    made = {path.removeprefix("/"): data for path, data in source.items() if path.startswith(("/sounds/", "/fonts/"))}

    def add(name: str, modules: dict[str, Module], sheets: list[str]) -> None:
        script, source_map = join({path: one for path, one in modules.items() if path != _LOADER}, f"{name}.map")
        style = "\n".join(_with_fonts(sheet, trimmed(texts[sheet]), source) for sheet in sheets)
        made.update({f"{name}.js": script.encode(), f"{name}.map": source_map.encode(), f"{name}.css": style.encode()})

    indexes, modules = {"page": "/index.html", "host": "/host/index.html"}, {}
    entries = {name: _listed(_SCRIPT, index, texts[index])[0] for name, index in indexes.items()}
    for name, index in indexes.items():
        modules[name] = gather([entries[name], "/words.js"], scripts)
        add(name, modules[name], _listed(_SHEET, index, texts[index]))
    in_games = [path for path in texts if path.startswith("/games/")]
    scenes = gather([path for path in in_games if path.endswith("/page.js")], scripts)
    later = {path: module for path, module in scenes.items() if path not in modules["page"]}
    add("games", later, [path for path in in_games if path.endswith("/page.css")])

    digest = hashlib.sha256(loader.encode())
    for name, data in (*made.items(), *(item for item in source.items() if item[0].endswith(".po"))):
        digest.update(f"{name} {len(data)} ".encode() + data)
    folder, pages = f"files/{digest.hexdigest()[:12]}/", {}
    for name, index in indexes.items():
        before, _, after = _SCRIPT.split(_SHEET.sub("", texts[index]))
        facts = f'data-files="{folder}" data-page="{name}" data-main="{entries[name]}"'
        pages[name] = f'{before}<script type="module" id="loader" {facts}>{loader}</script>{after}'.encode()
    loader_hash = f"sha256-{base64.b64encode(hashlib.sha256(loader.encode()).digest()).decode()}"
    users = {"page": (made["page.js"], made["games.js"]), "host": (made["host.js"],)}
    tags = (*languages.tags()[1:], languages.MADE_UP.tag)
    words = {f"/{folder}words/{name}.{tag}.json": (used, tag) for name, used in users.items() for tag in tags}
    return Release(pages, {f"/{folder}{name}": data for name, data in made.items()}, words, loader_hash)


def _with_fonts(path: str, sheet: str, source: dict[str, bytes]) -> str:
    """A browser never asks again for a font that failed, so each travels inside its sheet.

    Those for Japanese and Chinese are too large for that, and are named without quotes, which leaves them out.
    """

    def inline(url: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{base64.b64encode(source[_beside(path, url[1])]).decode()}")'

    return _FONT.sub(inline, sheet)


def _listed(tag: re.Pattern[str], path: str, html: str) -> list[str]:
    return [_beside(path, link) for link in tag.findall(html)]


def _beside(path: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), link))


def _lines(grids: str) -> list[str]:
    return [line for line in grids.splitlines() if line and not line.startswith("#")]


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}/{entry.name}")
        elif entry.name.endswith((".html", ".css", ".js", ".woff2", ".wav")) and not entry.name.startswith("."):
            yield f"{prefix}/{entry.name}", entry.read_bytes()
