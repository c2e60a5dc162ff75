// When the page is drawn. A still screen draws nothing.

let draw = null;
let asked = false;

export const now = () => performance.now() / 1000;
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function drawWith(painter) {
  draw = painter;
  redraw();
}

export function redraw() {
  if (asked) return;
  asked = true;
  requestAnimationFrame(() => {
    asked = false;
    draw?.();
  });
}

/** Draws again after a while, first doing `what`. */
export function after(seconds, what) {
  setTimeout(() => {
    what?.();
    redraw();
  }, seconds * 1000 + 5);
}

let ticking = false;

/** For a screen that shows a clock, to call each time it is drawn. */
export function keepTicking() {
  if (ticking) return;
  ticking = true;
  after(0.25, () => (ticking = false));
}
