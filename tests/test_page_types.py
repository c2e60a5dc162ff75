"""The page's declarations follow the server's structs, and scripts marked `@ts-check` are held to them."""

import shutil
import subprocess
from pathlib import Path
from typing import Literal, NamedTuple

import pytest
from msgspec import Struct, field

from tools.make_page_types import HEADER, ROOTS, TARGET, declarations

ROOT = Path(__file__).parents[1]
CHECKED = """// @ts-check
/** @import { Message, Request } from "./wire.js" */
import { h } from "./dom.js";
import { button } from "/look.js";
import { mirror } from "./mirror.js";
import { send } from "./visit.js";

/** @type {Request} */
const request = { type: "rename", name: "Ann" };

/** @param {Message} message */
export const draw = (message) => [
  message.type === "refused" && h("p", message.reason),
  button("go", () => send(request), {}, mirror.event?.title),
];
"""


@pytest.mark.quick
def test_the_declarations_are_current():
    assert TARGET.read_text(encoding="utf-8") == declarations(ROOTS), "Run `python -m tools.make_page_types`."


@pytest.mark.quick
def test_a_struct_is_declared_as_it_is_encoded():
    class Spot(NamedTuple):
        x: int
        y: float

    class Dot(Struct, array_like=True):
        lit: bool = False

    class Shape(Struct, tag_field="type", omit_defaults=True):
        pass

    class Line(Shape, tag="line"):
        ends: tuple[Spot, Spot]
        data: bytes = field(name="raw")
        dots: dict[str, list[Dot | None]] = field(default_factory=dict)

    class Sheet(Struct):
        size: Literal["a4", "a5"] = "a4"

    expected = """
        export type Dot = [lit: boolean];
        export interface Line { type: "line"; ends: [Spot, Spot]; raw: string;
            dots?: { [key: string]: (Dot | null)[] }; }
        export type Shape = | Line;
        export interface Sheet { size: "a4" | "a5"; }
        export type Spot = [x: number, y: number];
    """
    assert declarations([Shape, Sheet]).removeprefix(HEADER).split() == expected.split()


@pytest.fixture
def check(tmp_path):
    """Runs one of package.json's scripts on an added script. For its types, the rest of the page is copied too."""
    if not (ROOT / "node_modules/typescript").is_dir():
        pytest.skip("Needs `npm install`.")
    for name in ("package.json", "tsconfig.json", "eslint.config.js"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")

    def check(script, source):
        shutil.rmtree(page := tmp_path / "lanarcade/web/page", ignore_errors=True)
        shutil.copytree(ROOT / "lanarcade/web/page", page) if script == "types" else page.mkdir(parents=True)
        (page / "added.js").write_text(source)
        done = subprocess.run(["npm", "run", "--silent", script], cwd=tmp_path, capture_output=True, text=True)
        return done.returncode and done.stdout + done.stderr

    return check


def test_a_checked_script_can_use_the_unchecked_helpers(check):
    assert (check("types", CHECKED), check("lint", CHECKED)) == (0, 0)


@pytest.mark.parametrize(("right", "wrong"), [("reason", "raeson"), ("title", "titel"), ("name", "nmae")])
def test_a_misspelt_field_fails_only_in_a_checked_script(check, right, wrong):
    misspelt = CHECKED.replace(f".{right}", f".{wrong}").replace(f" {right}:", f" {wrong}:")
    assert f"'{wrong}'" in check("types", misspelt)
    assert check("types", misspelt.removeprefix("// @ts-check\n")) == 0


def test_only_a_checked_script_is_held_to_120_columns(check):
    assert check("lint", f"// @ts-check\n{'/' * 120}\n") == 0
    assert "120 columns" in check("lint", f"// @ts-check\n{'/' * 121}\n")
    assert check("lint", f"{'/' * 121}\n") == 0


def test_a_mark_that_tsc_would_not_heed_is_reported(check):
    assert "first line" in check("lint", "export const one = 1;\n// @ts-check\n")
