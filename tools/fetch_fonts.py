"""Fetches the fonts in assets/fonts, with their licence: run `python -m tools.fetch_fonts`. It needs npm.

They are Fusion Pixel 12px Proportional by TakWolf, https://github.com/TakWolf/fusion-pixel-font, as Fontsource
publishes it. The licence reserves that name for the unchanged font, so the files are never trimmed.
"""

import subprocess
import tarfile
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "fonts"
VERSION = "5.3.0"


def main() -> None:
    for shapes in ("jp", "sc"):
        name = f"fusion-pixel-12px-proportional-{shapes}"
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["npm", "pack", "--silent", f"@fontsource/{name}@{VERSION}"], cwd=folder, check=True)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
                wanted = {
                    f"files/{name}-latin-400-normal.woff2": f"fusion-pixel-{shapes}.woff2",
                    "LICENSE": "LICENSE.txt",
                }
                for source, target in wanted.items():
                    file = package.extractfile(f"package/{source}")
                    assert file
                    (FOLDER / target).write_bytes(file.read())


if __name__ == "__main__":
    main()
