"""Draw the sprites side by side in a PNG, to check an edit without starting the game.

For example: python -m tools.contact_sheet cat fox --scale 3 --output sheet.png
"""

import argparse
import math
from pathlib import Path

import pygame

from lanarcade.client.gfx import art

GAP = 6
LABEL_SIZE = 16


def matching_names(prefixes: list[str]) -> list[str]:
    """With no prefix, every sprite but the parts (`_NAME`), which only make sense stacked."""
    if prefixes:
        return [name for name in art.sprite_names() if name.startswith(tuple(prefixes))]
    return [name for name in art.sprite_names() if not name.startswith("_")]


def draw_sheet(names: list[str], scale: int, columns: int, tint: str, background: str) -> pygame.Surface:
    pygame.font.init()
    font = pygame.font.Font(None, LABEL_SIZE)
    sprites = [art.sprite(name, scale, tint) for name in names]
    labels = [font.render(name, True, art.PALETTE["lilac"]) for name in names]
    width = max(image.get_width() for image in sprites + labels) + GAP
    floor = max(image.get_height() for image in sprites) + GAP
    height = floor + LABEL_SIZE
    sheet = pygame.Surface((width * min(columns, len(names)), height * math.ceil(len(names) / columns)))
    sheet.fill(art.PALETTE[background])
    for index, (image, label) in enumerate(zip(sprites, labels, strict=True)):
        row, column = divmod(index, columns)
        foot = (column * width + width // 2, row * height + floor)
        sheet.blit(image, image.get_rect(midbottom=foot))
        sheet.blit(label, label.get_rect(midtop=foot).move(0, 2))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the sprites side by side in a PNG.")
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="only the names that start like this")
    parser.add_argument("--output", type=Path, default=Path("contact-sheet.png"), help="default: %(default)s")
    parser.add_argument("--scale", type=int, default=3, choices=range(1, 9), help="default: %(default)s")
    parser.add_argument("--columns", type=int, default=12, help="default: %(default)s")
    parser.add_argument("--tint", default="red", choices=art.PALETTE, metavar="COLOUR", help="the colour of *")
    parser.add_argument("--background", default="night", choices=art.PALETTE, metavar="COLOUR")
    options = parser.parse_args()
    if options.columns < 1:
        parser.error("--columns must be at least 1")
    names = matching_names(options.prefixes)
    if not names:
        parser.error(f"no sprite's name starts with {' or '.join(options.prefixes)}")
    sheet = draw_sheet(names, options.scale, options.columns, options.tint, options.background)
    try:
        pygame.image.save(sheet, options.output)
    except (OSError, pygame.error) as error:
        parser.error(f"cannot write {options.output}: {error}")
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    main()
