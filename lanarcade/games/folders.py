"""The games' folders, as files. This loads none of their code."""

from importlib.resources import files
from importlib.resources.abc import Traversable


def all_folders() -> list[Traversable]:
    """The games, and what some of them share."""
    folders = (entry for entry in files(__package__).iterdir() if (entry / "__init__.py").is_file())
    return sorted(folders, key=lambda folder: folder.name)


def game_folders() -> list[Traversable]:
    return [folder for folder in all_folders() if (folder / "rules.py").is_file()]


def sprite_sheets() -> list[str]:
    """The shared sprites, and each game's own."""
    sheets = [*(files("lanarcade.assets") / "sprites").iterdir(), *(one / "sprites.txt" for one in all_folders())]
    return [sheet.read_text(encoding="utf-8") for sheet in sheets if sheet.is_file()]
