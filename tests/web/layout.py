"""Checks a page's layout at the sizes that real phones leave once their address bars have taken their share.

With LANARCADE_SCREENS set to a folder, each screen that is checked is also pictured there.
"""

import os
import re
import zlib
from pathlib import Path

REAL_PHONES = {"width": 802, "height": 293}, {"width": 375, "height": 553}
_SCRIPT = Path(__file__).with_suffix(".js").read_text().replace("export ", "")
_PROBE = f"(width) => {{ {_SCRIPT}; return layoutFaults(width); }}"
# A screen's kind is its layout or its dialog, and the parts that it is made of, whatever their colours and moods.
_KIND = """() => {
    const surface = document.querySelector("dialog") ?? document.querySelector("main");
    if (!surface) return null;
    const parts = [...surface.querySelectorAll("div, section, ol, ul, form, table, input, p")]
        .filter((one) => !one.closest(".toasts, .board, .confetti, li"))
        .map((one) => `${one.localName}.${one.classList[0] ?? one.type}`);
    const name = surface.querySelector("#dialog-title")?.textContent ?? [...surface.classList].slice(1).join(" ");
    const count = (selector) => Math.min(surface.querySelectorAll(selector).length, 8);
    const telling = [".controls button", ".held-cards", ".won", ".right", ".dial", ".painters li", ".steps li"];
    return [name, document.documentElement.lang + [...new Set(parts)].sort().join() + telling.map(count)];
}"""
_checked = set()


def faults_at(page, size):
    """On a page that has been given that size."""
    return page.evaluate(_PROBE, size["width"])


def resize(page, size):
    """A phone's page learns of its new size some frames later."""
    page.set_viewport_size(size)
    page.evaluate(
        "async (width) => { do await new Promise(requestAnimationFrame); while (innerWidth !== width); }", size["width"]
    )


def layout_faults(page, also=None, then=None):
    """What is cut off, overlaps or cannot be tapped on the screen that is up.

    `also` is another check to make at each size. The page is left at the size `then`, or else at its own.
    """
    usual, found = page.viewport_size, []
    name, parts = page.evaluate(_KIND)
    _checked.add((name, parts))
    for size in REAL_PHONES:
        page.set_viewport_size(size)
        faults = faults_at(page, size) + (also() if also else [])
        found += [f"{name} at {size['width']}×{size['height']}: {fault}" for fault in faults]
        if folder := os.environ.get("LANARCADE_SCREENS"):
            stem = re.sub(r"\W+", "-", f"{size['width']} {name} {zlib.crc32(parts.encode()):08x}")
            page.screenshot(path=Path(folder, f"{stem}.png"))
            Path(folder, f"{stem}.txt").write_text("".join(f"{fault}\n" for fault in faults))
    resize(page, then or usual)
    return found


def faults_if_new(page, also=None):
    """Each kind of screen is checked once in each language, by the first test to reach it."""
    kind = page.evaluate(_KIND)
    return layout_faults(page, also) if kind and tuple(kind) not in _checked else []
