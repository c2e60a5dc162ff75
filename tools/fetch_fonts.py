"""Fetches the fonts in assets/fonts, with their licences: run `python -m tools.fetch_fonts`. It needs npm.

They are Fusion Pixel Proportional by TakWolf, https://github.com/TakWolf/fusion-pixel-font, as Fontsource
publishes it. The licence reserves that name for the unchanged font, so the files are never trimmed.
"""

import subprocess
import tarfile
import tempfile
from itertools import product
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "fonts"
VERSION = "5.3.0"


def main() -> None:
    for size, shapes in product((10, 12), ("jp", "sc")):
        name = f"fusion-pixel-{size}px-proportional-{shapes}"
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["npm", "pack", "--silent", f"@fontsource/{name}@{VERSION}"], cwd=folder, check=True)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
                for source, target in (
                    (f"files/{name}-latin-400-normal.woff2", f"fusion-pixel-{shapes}.woff2"),
                    ("LICENSE", "LICENSE.txt"),
                ):
                    file = package.extractfile(f"package/{source}")
                    assert file
                    (FOLDER / f"{size}px").mkdir(parents=True, exist_ok=True)
                    (FOLDER / f"{size}px" / target).write_bytes(file.read())


if __name__ == "__main__":
    main()
