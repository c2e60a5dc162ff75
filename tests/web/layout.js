// @ts-check
// What is wrong with the page's layout: whatever is cut off, lies over something else, or cannot be tapped.

const SLACK = 2.5; // In pixels.
const LEAST_WINDOW = 28; // A list that scrolls must show this many pixels of itself.
const CONTROLS = "button, input, .easel > .board, .pad";
const BOXES = ".panel, .plate, .caption, .payoffs, .strip, .slot, .timer, .portrait, .question, .asked, .easel";
// These are meant to lie over other things.
const OVERLAYS = ".toasts, .veil, .unsent, .confetti, .winnings, .won, .count, .splatted, .easel > .headline, .streak, "
  + ".character .ribbon";
const AXES = /** @type {const} */ ([["left", "right", "overflowX"], ["top", "bottom", "overflowY"]]);

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
/** @typedef {{element: Element, box: Box, isText: boolean}} Thing */

const called = (/** @type {Thing} */ { element, isText }) =>
  `${isText ? "text in " : ""}${[element.localName, ...element.classList].join(".")} `
  + `"${(element.ariaLabel ?? element.textContent ?? "").slice(0, 24)}"`;

/** @returns {Generator<Thing>} */
function* things(/** @type {Element} */ surface) {
  for (const element of surface.querySelectorAll("*")) {
    const shows = element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
    if (!shows || element.closest(OVERLAYS)) continue;
    if (element.matches(`${CONTROLS}, ${BOXES}`)) {
      yield { element, box: element.getBoundingClientRect().toJSON(), isText: false };
    }
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !node.data.trim()) continue;
      const range = new Range();
      range.selectNode(node);
      for (const { left, right, top: upper, bottom, height } of range.getClientRects()) {
        const leading = height / 5; // A line's box is taller than its letters.
        yield { element, box: { left, right, top: upper + leading, bottom: bottom - leading }, isText: true };
      }
    }
  }
}

/** Trims the thing's box to what shows of it, and says what is wrong if scrolling would not show the rest. */
function clip(/** @type {Thing} */ { element, box, isText }) {
  let fault = "";
  for (const [start, end, overflow] of AXES) {
    for (let frame = isText ? element : element.parentElement; frame; frame = frame.parentElement) {
      const style = getComputedStyle(frame);
      const holdsText = isText && frame.matches(`.block, ${BOXES}`);
      if (style[overflow] === "visible" && !holdsText && frame !== document.body) continue;
      const edges = frame.getBoundingClientRect();
      const before = edges[start] - box[start];
      if (Math.max(before, box[end] - edges[end]) > SLACK && box[end] > box[start]) {
        const scrolled = start === "top" ? frame.scrollTop : frame.scrollLeft;
        const beyondReach = before - scrolled > SLACK && style.flexDirection !== "column-reverse";
        const room = edges[end] - edges[start] >= Math.min(LEAST_WINDOW, box[end] - box[start]);
        const excused = style.textOverflow === "ellipsis" || (style[overflow] === "auto" && room && !beyondReach);
        if (!excused) fault ||= `is cut off by ${[frame.localName, ...frame.classList].join(".")}`;
      }
      [box[start], box[end]] = [Math.max(box[start], edges[start]), Math.min(box[end], edges[end])];
    }
  }
  return fault;
}

function overlap(/** @type {Thing} */ one, /** @type {Thing} */ other) {
  const related = (/** @type {Thing} */ outer, /** @type {Thing} */ inner) =>
    outer.element.contains(inner.element) && (!outer.isText || outer.element === inner.element);
  if (related(one, other) || related(other, one)) return false;
  if ([one, other].some(({ element }) => element.closest("li.own, .corner"))) return false; // They float on purpose.
  return AXES.every(([start, end]) =>
    Math.min(one.box[end], other.box[end]) - Math.max(one.box[start], other.box[start]) > SLACK);
}

function isCovered(/** @type {Thing} */ { element, box, isText }) {
  if (isText || !element.matches(CONTROLS) || box.bottom - box.top < 20 || box.right - box.left < 20) return false;
  const hit = document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  return !element.contains(hit) && !hit?.closest(OVERLAYS);
}

export async function layoutFaults(/** @type {number} */ width) {
  await document.fonts.ready;
  do await new Promise(requestAnimationFrame); while (innerWidth !== width);
  await new Promise(requestAnimationFrame); // The page fits a question in a frame of its own.
  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  const all = [...things(document.querySelector("dialog") ?? document.body)];
  const faults = all.flatMap((thing) => {
    const fault = clip(thing) || (isCovered(thing) && "cannot be tapped");
    return fault ? [`${called(thing)} ${fault}`] : [];
  });
  for (const [index, one] of all.entries()) {
    const other = all.slice(index + 1).find((later) => overlap(one, later));
    if (other) faults.push(`${called(one)} overlaps ${called(other)}`);
  }
  return [...new Set(faults)];
}
