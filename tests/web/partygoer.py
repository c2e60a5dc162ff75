"""A guest who gets through a party by touch, going only by what their phone shows."""

from collections import Counter
from random import Random

from tests.web.phone import Phone, new_handset

# What is on offer, and the middle of everything that could be tapped for it. Then the words that show.
ON_OFFER = """() => {
    const middles = (selector) => [...document.querySelectorAll(selector)].map((one) => one.getBoundingClientRect())
        .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])
        .filter(([x, y]) => y < innerHeight && x < innerWidth);
    const live = "button:not([aria-disabled])";
    const enemy = document.querySelector(".kit.orange") ? ".blue" : ".orange";
    const inked = !document.querySelector(".tank .bar.slate:first-of-type, .easel > .headline");
    const offer = [
        ["how-to", middles(`.explaining > .row ${live}`)],
        ["pick", middles(`.on-offer ${live}`).slice(0, 1)],
        ["answer", middles(`.answers ${live}`)],
        ["guess", middles(".trivia .controls input")],
        ["claim", middles(`.claims ${live}`)],
        ["card", middles(`.held-cards ${live}`)],
        ["stake", middles(`.stakes ${live}`)],
        ["bet", middles(`.endings ${live}`)],
        ["scribble", middles(".pad.live")],
        ["cell", inked ? middles(`.turf:has(.kit) .cell:is(.dusk, ${enemy})`) : []],
    ].find(([, spots]) => spots.length) ?? ["", []];
    return [...offer, document.body.textContent.replace(/[0-9]/g, "")];
}"""
NOTE_ANSWERS = """() => {
    window.tapped = [];
    const note = ({ target }) => tapped.push(target.closest(".answers button")?.querySelector(".rich")?.textContent);
    addEventListener("click", note, true);
}"""


class Partygoer(Phone):
    """`done` counts what they have done, by kind. `read` holds every text that they have seen."""

    def __init__(self, browser, port, name, **handset):
        super().__init__(new_handset(browser, reduced_motion="no-preference", **handset), port)
        self.enter(name)
        self.page.evaluate(NOTE_ANSWERS)
        self.name, self.done, self.read = name, Counter(), set()
        self._rng, self._screens = Random(name), set()

    def act(self):
        """Does one thing, if there is anything to do."""
        self.look_over()
        kind, spots, words = self.page.evaluate(ON_OFFER)
        if words not in self._screens:
            self._screens.add(words)
            self.read.update(text for _, text in self.wording())
        if kind == "scribble":
            self._scribble_on_pad(*spots[0])
        elif kind == "guess":
            self.page.touchscreen.tap(*spots[0])
            self.page.keyboard.type(f"{self._rng.randrange(100)}\n")
        elif kind:
            self.page.touchscreen.tap(*self._rng.choice(spots))
        self.done[kind] += 1

    def answers_tapped(self):
        return self.page.evaluate("tapped")

    def _scribble_on_pad(self, x, y):
        reach = self.page.evaluate("document.querySelector('.pad')?.clientWidth ?? 0") * 0.42
        for step in range(8):
            self.touch("Move" if step else "Start", (x + reach * (-1) ** step, y + reach * (step / 3.5 - 1)))
            self.page.evaluate("new Promise(requestAnimationFrame)")  # Moves within one frame are merged.
        self.touch("End")
