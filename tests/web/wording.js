// @ts-check
// The words on a page, each as where it is and what it says.

const SLACK = 2.5; // In pixels.
const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "alt", "placeholder", "title", "label"];

const called = (/** @type {Element} */ element) => [element.localName, ...element.classList].join(".");
const ownText = (/** @type {Element} */ element) =>
  [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());

/** What names its own language, as a picker's choices do, or says `translate="no"`, is left out. */
const showing = () => [...document.body.querySelectorAll("*")].filter((element) =>
  (element.closest("select") ?? element).checkVisibility({ checkVisibilityCSS: true })
  && !element.closest("body [lang], body [translate=no], textarea *"));

export function wording() {
  const found = [["the title", document.title]];
  for (const element of showing()) {
    const styled = ["::before", "::after"].map((part) => /^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1]);
    const texts = [...SPOKEN.map((name) => element.getAttribute(name)), ...styled];
    if (element.localName !== "textarea") texts.push(...ownText(element).map((node) => node.textContent));
    for (const text of texts) if (text) found.push([called(element), text]);
  }
  return found;
}

/** The element that hides some of a line of text, or the button that it spills from. Scrolling hides nothing. */
function cutter(/** @type {Element} */ element, /** @type {DOMRect} */ line) {
  const leading = line.height / 5; // A line's box is taller than its letters.
  let [sideways, upright] = [true, true];
  for (let frame = /** @type {Element?} */ (element); frame && frame !== document.body; frame = frame.parentElement) {
    const { overflowX, overflowY, position, display } = getComputedStyle(frame);
    const edges = frame.getBoundingClientRect();
    if (edges.width <= 1 && overflowX !== "visible") return null; // It is only for screen readers.
    sideways &&= !/auto|scroll/.test(overflowX);
    upright &&= !/auto|scroll/.test(overflowY);
    const holds = (/** @type {string} */ overflow) => overflow !== "visible" || frame?.localName === "button";
    const wide = Math.max(edges.left - line.left, line.right - edges.right) > SLACK;
    const tall = Math.max(edges.top - line.top, line.bottom - edges.bottom) - leading > SLACK;
    const cuts = (sideways && wide && holds(overflowX)) || (upright && tall && holds(overflowY));
    if (cuts && display !== "contents") return frame;
    if (position === "fixed") return null;
  }
  return null;
}

function placeholderFits(/** @type {HTMLInputElement} */ input) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  const { paddingLeft, paddingRight } = getComputedStyle(input);
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(input, "::placeholder");
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const room = input.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  return pen.measureText(input.placeholder).width <= room + SLACK;
}

export function cutShort() {
  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  const found = [];
  for (const element of showing()) {
    if (element instanceof HTMLInputElement && !placeholderFits(element)) found.push(["input", element.placeholder]);
    if (element.closest(".toast.cyan, .confetti, select, textarea")) continue; // A toast shows only the start of chat.
    for (const node of ownText(element)) {
      const range = new Range();
      range.selectNode(node);
      const frame = [...range.getClientRects()].map((line) => cutter(element, line)).find(Boolean);
      if (frame) found.push([called(frame), node.textContent]);
    }
  }
  return found;
}
