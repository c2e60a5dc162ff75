"""Headless Chromium as a guest's phone. It can reach loopback only, by a name that is not a secure context."""

import contextlib
import random
import re
import shutil
import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.layout import faults_if_new, layout_faults
from tests.web.wording import Reader

PATIENCE = 60  # Seconds. A browser on a busy computer is slow, and only a failing test waits this long.
ENGLISH = "en-US"  # A browser would otherwise take the language of the computer that runs the tests.
# The server answers to it, and unlike localhost a browser does not count it as secure.
HOST = f"{socket.gethostname().partition('.')[0].lower()}.local"
PORTRAIT, LANDSCAPE = {"width": 360, "height": 640}, {"width": 640, "height": 360}
SMALL_PHONE = {"width": 568, "height": 320}, {"width": 320, "height": 568}
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")  # The first takes far less processor time.
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server", "--mute-audio"),
    *(f"--lang={ENGLISH}", f"--accept-lang={ENGLISH}"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
# What sticks out of the screen, once it has turned.
OVERFLOW = """async (width) => {
    do await new Promise(requestAnimationFrame); while (innerWidth !== width);
    for (const one of document.getAnimations()) if (one.effect.getComputedTiming().endTime !== Infinity) one.finish();
    const outside = [...document.querySelectorAll("header > *, main > *, .stage > *, .controls > *")].filter((one) => {
        const box = one.getBoundingClientRect();
        return box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    });
    return outside.map((one) => one.className);
}"""
# What would have to be scrolled to be read.
CUT_OFF = """async (width) => {
    await document.fonts.ready;
    do await new Promise(requestAnimationFrame); while (innerWidth !== width);
    await new Promise(requestAnimationFrame); // The page fits the question in a frame of its own.
    return [...document.querySelectorAll(".question, .answers")]
        .filter((one) => one.scrollHeight > one.clientHeight + 1).map((one) => `${one.className} at ${width}`);
}"""
# The header's buttons that a toast lies over.
UNDER_TOASTS = """async (width) => {
    do await new Promise(requestAnimationFrame); while (innerWidth !== width);
    for (const animation of document.querySelector(".toasts").getAnimations({ subtree: true })) animation.finish();
    const toasts = [...document.querySelectorAll(".toast")].map((one) => one.getBoundingClientRect());
    return [...document.querySelectorAll("header button")].filter((one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        return toasts.some((it) => it.left < right && left < it.right && it.top < bottom && top < it.bottom);
    }).map((one) => `${one.ariaLabel ?? one.textContent} at ${width}`);
}"""
# Whatever can be pressed and is smaller than a fingertip.
TOO_SMALL = """async (width) => {
    do await new Promise(requestAnimationFrame); while (innerWidth !== width);
    return [...document.querySelectorAll("button, input")]
        .filter((one) => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
        .map((one) => `${one.ariaLabel ?? one.textContent} is small at ${width}`);
}"""
_NAMES = """async () => {
    const [{ mirror }, { visit }] = [await pageModule("/mirror.js"), await pageModule("/visit.js")];
    const names = [mirror.house.student, mirror.remembered.asked, ...mirror.lobby.tables.flatMap((one) => one.names)];
    const { lobby, table, event, match, remembered, regulars } = mirror;
    JSON.stringify([lobby, table, event, match?.info, visit.result?.info, remembered, regulars], (_, it) => {
        if (it?.player !== undefined) names.push(it.name);
        return it;
    });
    return names.filter(Boolean);
}"""
# Tests tap faster than people do, and may be too slow for a toast. The page is not drawn until the frame after this.
_UNGUARDED = """addEventListener("DOMContentLoaded", async () => {
    if (location.protocol !== "http:") return;
    (await pageModule("/guard.js")).guard.seconds = 0;
    (await pageModule("/toasts.js")).toasts.seconds = 3600;
})"""
_SEEDED = "{{ let state = {}; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647; }}"
_CATCH_UP = """async ({ visit }) => {
    const { language, preferredLanguage } = await pageModule("/words.js");
    while (language() !== preferredLanguage() || visit.link?.awaited.length) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""


@contextlib.contextmanager
def chromium(names=((HOST, "127.0.0.1"),)):
    """It can look up only these names."""
    rules = "".join(f"MAP {name} {address}, " for name, address in names) + "MAP * ~NOTFOUND"
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        pytest.skip("There is no chromium on PATH.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_FLAGS, f"--host-resolver-rules={rules}"])
        yield browser
        browser.close()


def new_handset(browser, **options):
    """Animations are off unless they are asked for, because they take a quarter of the processor's time."""
    usual = {"viewport": PORTRAIT, "has_touch": True, "is_mobile": True, "locale": ENGLISH, "reduced_motion": "reduce"}
    context = browser.new_context(**usual | options)
    context.set_default_timeout(PATIENCE * 1000)
    return context


class Phone(Reader):
    """One tab. Console errors, the content security policy's included, collect in `errors`.

    So do faults in the layout of any new kind of screen that it sees or taps. In the made-up language, so does
    any English there, other than what people `typed`.
    """

    def __init__(self, context, port=None, guarded=False, link="", typed=()):
        self.errors = []
        self._touching = False
        self.page = context.new_page()
        self.page.on("console", self._hear_console)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.add_init_script(_SEEDED.format(random.randrange(1, 2147483647)))
        if not guarded:
            self.page.add_init_script(_UNGUARDED)
        self.page.goto(link or f"http://{HOST}:{port}/")
        super().__init__(typed)
        self._screen = context.new_cdp_session(self.page)

    def _hear_console(self, line):
        # A busy computer with no sound card may refuse a tab its audio, which is no fault of the page's.
        if line.type == "error" and not line.text.startswith("The AudioContext encountered an error"):
            self.errors.append(line.text)

    def enter(self, name="Guest"):
        self.type("Your name", name)
        self.tap("PLAY")
        self.sees("QUICK PLAY")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=self.reads(name, whole=True), exact=isinstance(name, str))

    def tap(self, *names):
        for name in names:
            self._tap(self.button(name))

    def answer(self, name):
        """Taps a button in the dialog."""
        self._tap(self.page.get_by_role("dialog").get_by_role("button", name=self.reads(name)).first)

    def _tap(self, button):
        button.wait_for()
        self.look_over()
        button.tap()

    def look_over(self):
        if not self._touching:  # The board would move under the finger.
            self.errors += faults_if_new(self.page, self.cut_short if self.made_up else None)
            self.errors += self.english() if self.made_up else []

    def type(self, label, text):
        self.typed.add(text)
        field = self.page.get_by_role("textbox", name=self.reads(label, whole=True), exact=True)
        field.click(trial=True)  # Filling would not wait for a dialog over it to go, and the text would be lost.
        field.fill(text)

    def sees(self, text):
        self.page.get_by_text(self.reads(text)).first.wait_for()
        self.look_over()

    def module(self, path, script, argument=None):
        """Calls a JavaScript function with one of the page's modules."""
        return self.page.evaluate(f"(given) => pageModule('{path}').then((it) => ({script})(it, given))", argument)

    def guard_taps(self, seconds):
        self.module("/guard.js", "({ guard }, seconds) => { guard.seconds = seconds; }", seconds)

    def touch(self, kind, *points):
        self._touching = kind != "End"
        touches = [{"x": x, "y": y} for x, y in points]
        self._screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    def scribble(self, cell, size, rows=(2, 7, 12, 17)):
        """Drags a finger to and fro across a cell of the board, and leaves it down."""
        board = self.page.get_by_role("img", name=self.reads("The board")).bounding_box()
        dot = board["width"] / size / 20
        left, top = board["x"] + cell % size * 20 * dot, board["y"] + cell // size * 20 * dot
        zigzag = [(x, y) for turn, y in enumerate(rows) for x in ((1, 18), (18, 1))[turn % 2]]
        for step, (x, y) in enumerate(zigzag):
            self.touch("Move" if step else "Start", (left + (x + 0.5) * dot, top + (y + 0.5) * dot))
            # Moves within one frame are merged, which would cut the corners.
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def tab_to(self, name):
        """Presses Tab until a button has the focus."""
        button = self.button(name)
        expect(button).to_be_enabled()
        for _ in range(40):
            if button.evaluate("(it) => it === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {name}.")

    def back(self):
        self.page.evaluate("void setTimeout(() => history.back())")

    def lose_link(self):
        """It stays down until it is mended. A dial that failed would be logged as an error."""
        self.page.evaluate(
            "pageModule('/visit.js').then(({ visit: { link } }) => { link.dial = () => {}; link.fail(); })"
        )
        self.sees("Reconnecting…")

    def mend_link(self):
        self.page.evaluate("pageModule('/visit.js').then(({ visit: { link } }) => { delete link.dial; link.wake(); })")
        expect(self.page.get_by_text(self.reads("Reconnecting…"))).to_have_count(0)

    def catch_up(self):
        """Waits until the page has its words, and has drawn the answer to everything that it has asked."""
        self.module("/visit.js", _CATCH_UP)

    def show_address_bar(self, height):
        """Makes `svh` that many pixels less than `vh`."""
        self._screen.send("Emulation.setSmallViewportHeightDifferenceOverride", {"difference": height})

    def set_lifecycle(self, state):
        self._screen.send("Page.setWebLifecycleState", {"state": state})

    def nameless(self):
        """The roles of what can take the focus and has no name for a screen reader."""
        nodes = self._screen.send("Accessibility.getFullAXTree")["nodes"]
        return [
            node["role"]["value"]
            for node in nodes
            if any(one["name"] == "focusable" and one["value"]["value"] for one in node.get("properties", ()))
            and node["role"]["value"] != "main"
            and not re.search(r"\w", node["name"]["value"])
        ]

    def fonts_in(self, selector):
        """The families that really drew the text of these elements."""
        send = self._screen.send
        for domain in ("DOM", "CSS"):
            send(f"{domain}.enable")
        nodes = send(
            "DOM.querySelectorAll", {"nodeId": send("DOM.getDocument")["root"]["nodeId"], "selector": selector}
        )
        drawn = (send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"] for node in nodes["nodeIds"])
        return {font["familyName"] for fonts in drawn for font in fonts}

    def faults(self):
        return self.nameless() + layout_faults(self.page, then=LANDSCAPE) + self.overflow(OVERFLOW, TOO_SMALL)

    def english(self):
        """Players' names are never translated."""
        self.typed.update(self.page.evaluate(_NAMES))
        if not super().english():
            return []
        self.typed.update(self.page.evaluate(_NAMES))  # Someone may have come in between.
        return super().english()

    def language_faults(self):
        """English, and whatever does not fit on a real phone, on a screen that is in the made-up language."""
        return self.english() + layout_faults(self.page, self.cut_short)

    def overflow(self, *probes, sizes=(LANDSCAPE, PORTRAIT)):
        """What the probes find, held either way up."""
        found = []
        for size in sizes:
            self.page.set_viewport_size(size)
            for probe in probes:
                found += self.page.evaluate(probe, size["width"])
        return found
