"""Builds the download for this system, which needs no Python, as one archive in dist/.

Run it as `python -m tools.package`, with the extra `package` installed.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path

import pygame

from lanarcade import __version__
from lanarcade.client.gfx.art import sprite

from .licences import needed_by, write_licences

ROOT = Path(__file__).resolve().parents[1]
NAME = "LAN Arcade"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
READ_ME = """Unpack all of this folder, and double-click LAN Arcade. Then press HOST.
If your computer asks whether to allow it on the network, say yes.

The program called lanarcade is for a terminal: try lanarcade --help.
"""


def stage_in(stage: Path) -> None:
    """The arcade as it is laid out once installed, and what PyInstaller needs beside it."""
    for source, target in (("lanarcade", "lanarcade"), ("client", "lanarcade/client"), ("assets", "lanarcade/assets")):
        # The link lanarcade/client is left out, since git on Windows makes it a plain file.
        shutil.copytree(ROOT / source, stage / target, ignore=shutil.ignore_patterns("__pycache__", "client"))
    for name in ("frozen_main.py", "package.spec"):
        shutil.copy(ROOT / "tools" / name, stage)
    pygame.image.save(pygame.transform.scale(sprite("icon"), (256, 256)), stage / "icon.png")
    # Libraries import whatever else happens to be installed, such as the tests' own tools.
    needed = {
        "lanarcade",
        "pyinstaller",
        "pyinstaller-hooks-contrib",
        *(one.name for one in needed_by("lanarcade").values()),
    }
    unwanted = (module for module, owners in packages_distributions().items() if needed.isdisjoint(owners))
    (stage / "unwanted.txt").write_text("\n".join(unwanted), encoding="utf-8")


def freeze(stage: Path) -> Path:
    """Returns the folder that is to be packed."""
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "package.spec"]
    subprocess.run(command, cwd=stage, check=True, env=os.environ | {"PYINSTALLER_CONFIG_DIR": str(stage / "cache")})
    folder = stage / "dist" / NAME
    if SYSTEM == "linux":  # The two programs differ only in name, and so are packed once.
        (folder / "lanarcade").unlink()
        (folder / "lanarcade").hardlink_to(folder / NAME)
    if SYSTEM == "macos":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(stage / "dist" / f"{NAME}.app", folder)
        (folder / "lanarcade").symlink_to(f"{NAME}.app/Contents/MacOS/lanarcade")
    return folder


def pack(folder: Path) -> Path:
    base = ROOT / "dist" / f"lanarcade-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    base.parent.mkdir(exist_ok=True)
    if SYSTEM == "macos":  # Python's zip files would lose the bundle's links.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, f"{base}.zip"], check=True)
        return Path(f"{base}.zip")
    return Path(shutil.make_archive(str(base), "gztar" if SYSTEM == "linux" else "zip", folder.parent, folder.name))


def main() -> None:
    if not find_spec("PyInstaller"):
        sys.exit('PyInstaller is missing. Install it with: python -m pip install -e ".[package]"')
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        stage_in(stage := Path(name))
        folder = freeze(stage)
        (folder / "Read me.txt").write_text(READ_ME)
        shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("__pycache__"))
        write_licences(folder / "licences", (stage / "binaries.txt").read_text(encoding="utf-8").splitlines())
        archive = pack(folder)
    print(f"{archive} ({archive.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
