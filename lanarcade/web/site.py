"""The page's files as HTTP responses. A path is looked up in a fixed table, and never touches the disk."""

import gzip
import html
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from ..games.folders import all_folders, sprite_sheets

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "woff2": "font/woff2",
    "wav": "audio/wav",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "connect-src 'self'"
)
_PAGES = {"/": "/index.html", "/host": "/host/index.html", "/host/": "/host/index.html"}
_HOST = re.compile(r"[A-Za-z0-9_.:\[\]-]{1,260}")
_UNKNOWN_HOST = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>LAN Arcade</title>
<h1>Join by the address</h1>
<p>This arcade does not answer to the name <b>{name}</b>.
<p>Scan the code on the host's screen, or type the address that is shown there.
<h2>If you are the host</h2>
<p>If that name is yours, allow it by starting the server or the window with:
<p><code>--allow-host {name}</code>
"""


def response(path: str, host: str, accepts_gzip: bool) -> bytes | None:
    """None if the page has no such file."""
    path = _PAGES.get(path, path)
    if path not in _files():
        return None
    # Before version 15.4, Safari does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) and "[" not in host else ""
    headers = {
        "Content-Type": _TYPES[path.rpartition(".")[2]],
        "Content-Security-Policy": _POLICY + sockets,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }
    if accepts_gzip:
        return http_response("200 OK", headers | {"Content-Encoding": "gzip"}, _zipped(path))
    return http_response("200 OK", headers, _files()[path])


def redirect_to_tls(head: bytes) -> bytes:
    """For someone who typed the address without https."""
    found = re.search(r"^host:[ \t]*(\S+)", head.decode("latin-1"), re.IGNORECASE | re.MULTILINE)
    if found and _HOST.fullmatch(found[1]):
        return http_response("307 Temporary Redirect", {"Location": f"https://{found[1]}/"}, b"")
    return http_response("400 Bad Request", {"Content-Type": _TYPES["txt"]}, b"This server speaks only https.\n")


def no_host() -> bytes:
    return http_response("400 Bad Request", {"Content-Type": _TYPES["txt"]}, b"Send one well-formed Host header.\n")


def unknown_host(name: str) -> bytes:
    headers = {
        "Content-Type": _TYPES["html"],
        "Content-Security-Policy": "default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    return http_response("403 Forbidden", headers, _UNKNOWN_HOST.format(name=html.escape(name)).encode())


def http_response(status: str, headers: dict[str, str], body: bytes) -> bytes:
    headers = headers | {"Content-Length": str(len(body)), "Connection": "close"}
    lines = [f"HTTP/1.1 {status}", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    return "\r\n".join(lines).encode() + body


@cache
def _zipped(path: str) -> bytes:
    return gzip.compress(_files()[path])


@cache
def _files() -> dict[str, bytes]:
    assets = files("lanarcade.assets")
    games = {path: data for folder in all_folders() for path, data in _walk(folder, f"/games/{folder.name}")}
    palette = (assets / "palette.txt").read_bytes()
    entries = (line.split() for line in palette.decode().splitlines() if line and not line.startswith("#"))
    colours = "".join(f"  --{name}: #{value};\n" for _, name, value in entries)
    return {
        **dict(_walk(files(__package__) / "page", "")),
        **dict(_walk(assets / "sounds", "/sounds")),
        **{path: data for path, data in games.items() if path.endswith(".js")},
        "/games.js": _scene_list([path for path in games if path.endswith("/page.js")]),
        "/games.css": b"\n".join(data for path, data in games.items() if path.endswith("/page.css")),
        "/sprites.txt": "\n".join(sprite_sheets()).encode(),
        "/palette.txt": palette,
        "/palette.css": f":root {{\n{colours}}}\n".encode(),
    }


def _scene_list(paths: list[str]) -> bytes:
    """A module that gives each game's scene by the game's name, which is its folder's with hyphens."""
    imports = "".join(f'import Scene{index} from "{path}";\n' for index, path in enumerate(paths))
    entries = ", ".join(f'"{path.split("/")[2].replace("_", "-")}": Scene{index}' for index, path in enumerate(paths))
    return f"{imports}export const SCENES = {{ {entries} }};\n".encode()


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}/{entry.name}")
        elif entry.name.rpartition(".")[2] in _TYPES:
            yield f"{prefix}/{entry.name}", entry.read_bytes()
