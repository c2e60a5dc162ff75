"""The licences of everything that the download bundles."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_NAMES = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)


def write_licences(folder: Path, binaries: list[str]) -> None:
    """`binaries` are the paths that compiled code was copied from."""
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "LICENSE", folder / "lanarcade.txt")
    for licence in Path(__file__).parents[1].glob("assets/fonts/*/LICENSE.txt"):
        shutil.copy(licence, folder / f"fusion-pixel-font-{licence.parent.name}.txt")
    places = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    shutil.copy(next(path for place in places for path in place.glob("LICENSE*.txt")), folder / "python.txt")
    for package in (*needed_by("lanarcade").values(), distribution("pyinstaller")):
        files = (
            file for file in package.files or () if _NAMES.search(str(file)) and file.suffix not in (".py", ".pyc")
        )
        about = package.metadata
        stated = about.get_all("License-Expression") or about.get_all("License") or []
        texts = [f"{package.name} {package.version}", *stated, *(about.get_all("Project-URL") or [])]
        texts += [Path(str(file.locate())).read_text(encoding="utf-8", errors="replace") for file in files]
        (folder / f"{package.name.lower()}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    for name in _debian_packages(binaries):
        shutil.copy(f"/usr/share/doc/{name}/copyright", folder / f"{name}.txt")


def needed_by(name: str) -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    for needed in map(Requirement, distribution(name).requires or ()):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            found |= {needed.name: distribution(needed.name)} | needed_by(needed.name)
    return found


def _debian_packages(binaries: list[str]) -> set[str]:
    """On Linux, the system's own libraries are bundled too."""
    patterns = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not (patterns and shutil.which("dpkg-query")):
        return set()
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    names = {line.partition(":")[0] for line in owners.splitlines()}
    return {name for name in names if Path(f"/usr/share/doc/{name}/copyright").is_file()}
