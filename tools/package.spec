# What PyInstaller bundles. package.py runs it, in a folder that holds a copy of the arcade.
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

stage = Path(SPECPATH)
# A student's bot may import any of the standard library. These parts need a toolkit, or are under the GPL.
left_out = {"antigravity", "this", "test", "idlelib", "tkinter", "_tkinter", "turtle", "turtledemo", "ensurepip", "venv"}
left_out |= {"lib2to3", "distutils", "pydoc_data", "readline", "curses", "_curses", "_curses_panel", "dbm", "_dbm", "_gdbm", "nis"}
standard = sorted(name for name in sys.stdlib_module_names - left_out if not name.startswith("_") and find_spec(name))
stdlib = Path(os.__file__).parent


def modules(root, package):
    paths = (path.relative_to(root).with_suffix("") for path in (root / package).rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


hidden = [*standard, *modules(stage, "lanarcade"), *(one for name in standard for one in modules(stdlib, name))]
hidden += [one for name in ("anyascii", "chardet", "zeroconf", "wakepy", "msgspec", "rich._unicode_data") for one in collect_submodules(name)]
# The games are found by looking in their folders, so the source goes in as files too.
files = [(stage / "lanarcade", "lanarcade")]
files += [one for name in ("anyascii", "babel", "chardet", "confusable_homoglyphs", "docx") for one in collect_data_files(name)]
# Babel is imported late, and its data names classes of its own.
hidden += collect_submodules("babel")
# The arcade never imports numpy, and a student's bot may import any public part of it.
hidden += ["numpy", *(f"numpy.{part}" for part in ("random", "linalg", "fft", "polynomial", "ma", "char", "rec", "typing"))]
unwanted = [*(stage / "unwanted.txt").read_text(encoding="utf-8").split(), "PIL._avif", "pygame.tests"]
found = Analysis([stage / "frozen_main.py"], pathex=[stage], datas=files, hiddenimports=hidden, excludes=[*left_out, *unwanted])
# Of Babel's thousand locales, only those of the arcade's languages are needed, with their parents and regions.
spoken = {"LICENSE", "root", "en", *(folder.name.partition("-")[0] for folder in (stage / "lanarcade/assets/languages").iterdir())}
found.datas = [one for one in found.datas if Path(one[0]).parent.name != "locale-data" or Path(one[0]).stem.partition("_")[0] in spoken]
code = PYZ(found.pure)


def program(name, console):
    # Windows runs a program from inside a zip without its folder, and the error that follows quotes this name.
    folder = "Unzip all the files first" if sys.platform == "win32" else "internal"
    icon = None if sys.platform == "linux" else str(stage / "icon.png")
    options = [("hash_seed=0", None, "OPTION")]  # A bot's sets keep one order from run to run.
    return EXE(code, found.scripts, options, exclude_binaries=True, name=name, console=console, icon=icon, contents_directory=folder, upx=False)


whole = COLLECT(program("LAN Arcade", False), program("lanarcade", True), found.binaries, found.datas, name="LAN Arcade", upx=False)
(stage / "binaries.txt").write_text("\n".join(source for _, source, _ in found.binaries), encoding="utf-8")
if sys.platform == "darwin":
    about = {
        "CFBundleExecutable": "LAN Arcade",
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Friends join your games over the local network.",
        "NSBonjourServices": ["_lanarcade._tcp"],
    }
    BUNDLE(whole, name="LAN Arcade.app", icon=str(stage / "icon.png"), bundle_identifier="lanarcade", info_plist=about)
