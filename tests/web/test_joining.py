"""Joining the page's modules, and naming the result."""

import json
import re

import pytest

from lanarcade.web.joining import CannotJoin, gather, join, trimmed
from lanarcade.web.release import make_release, sources, this_release

OTHER = {"/b.js": "export const b = 1, c = 2;\nexport default class B {}\n"}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("export let a = 1;", "line 2"),
        ("const a = 1;\nexport { a };", "line 3"),
        ("export const { a } = window;", "line 2"),
        ("export default 1;", "line 2"),
        ("export default function a() {}", "line 2"),
        ("  export const a = 1;", "line 2"),
        ('export * from "./b.js";', "line 2"),
        ('import B from "./b.js";', "line 2"),
        ('import * as b from "./b.js";', "line 2"),
        ('import "./b.js";', "line 2"),
        ('import { b as d } from "./b.js";', "imports as, which /b.js does not export"),
        ('import { c } from "./b.js";', "imports c, which /b.js does not export"),
        ('go();\nimport { b } from "./b.js";', "line 3"),
        ('const later = () => import("./b.js");', "line 2"),
        ("const here = import.meta.url;", "line 2"),
        ("const page = await fetch(home);", "line 2"),
        ('import { b } from "./none.js";', "no such file"),
        ('import { a } from "./a.js";\nexport const a = 1;', "circle"),
    ],
)
def test_what_would_not_mean_the_same_when_joined_is_refused_by_name(source, fault):
    with pytest.raises(CannotJoin, match=fault) as refusal:
        gather(["/a.js"], {"/a.js": f"// A comment may say import(this).\n{source}\n", **OTHER})
    assert "/a.js" in str(refusal.value)


def test_the_source_map_leads_from_each_line_to_its_own():
    source = 'import {\n  b,\n} from "./b.js";\n\nexport const a = b;\n'
    script, source_map = join(gather(["/a.js"], {"/a.js": source, "/b.js": "\n" * 20 + OTHER["/b.js"]}), "a.map")
    places = dict(zip(script.split("\n"), json.loads(source_map)["mappings"].split(";"), strict=False))
    assert json.loads(source_map)["sources"] == ["/b.js", "/a.js"]
    assert places["const {"] == "ACtBA"  # The next file, and 22 lines back.
    assert places["const a = b;"] == "AACA"


def test_comments_and_indentation_are_not_sent_but_a_text_of_several_lines_is_kept():
    source = '/** One.\n * Two. */\nfunction a() {\n  // Three.\n  return "  // /* four */";\n}\n'
    assert trimmed(source) == '\n\nfunction a() {\n\nreturn "  // /* four */";\n}\n'
    for text in ("const a = `one\n  // two\n  three`;\n", 'const a = "one\\\n  two";\n'):
        assert trimmed(text) == text


@pytest.mark.parametrize("path", ["/main.js", "/loader.js", "/style/look.css", "/games/rps/page.js", "/sounds/go.wav"])
def test_a_change_to_any_file_renames_them_all(path):
    source = sources()
    assert make_release(source | {path: source[path] + b"\n"}).files.keys().isdisjoint(this_release().files)


def test_the_same_source_gives_the_same_names():
    assert make_release(sources()) == this_release()


def test_nothing_names_a_path_from_the_root_of_the_site():
    from_root = re.compile(r"""(?:(?:fetch|open|url|URL)\(|(?:href|src)(?:: |=))["'`]/|location\.host\}""")
    sent = this_release().pages | {path: data for path, data in this_release().files.items() if path.endswith("s")}
    assert {path: found for path, data in sent.items() if (found := from_root.findall(data.decode()))} == {}
