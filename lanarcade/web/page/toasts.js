// Lines that lie over the screen for a while. A toast gives way to the next of its colour. A notice is about the
// player, so it waits its turn instead.

import { sprite } from "./art.js";
import { h } from "./dom.js";
import { after, redraw } from "./frames.js";
import { play } from "./sound.js";

const NOTICES_AT_ONCE = 2;
const LETTERS_A_SECOND = 20;

export const toasts = { lines: [], seconds: 4 };
let count = 0;

function add(line, replaces) {
  toasts.lines = [...toasts.lines.filter((other) => !replaces(other)), { ...line, key: ++count }];
  redraw();
}

export const toast = (text, colour = "orange", icon = null) => add({ text, colour, icon }, (other) => other.colour === colour);
export const notify = (text) => add({ text, colour: "yellow", notice: true }, (other) => other.text === text);

export function complain({ reason }) {
  toast(reason, "red", "cross");
  play("error");
}

export function clearToasts(colour) {
  toasts.lines = toasts.lines.filter((line) => line.colour !== colour);
}

/** Its time runs from when it is first drawn, and starts again if the phone was locked meanwhile. */
function startClock(line) {
  if (line.timed) return;
  line.timed = true;
  after(toasts.seconds + (line.notice ? line.text.length / LETTERS_A_SECOND : 0), () => {
    if (line.notice && document.hidden) line.timed = false;
    else toasts.lines = toasts.lines.filter((other) => other !== line);
  });
}

export function toastLayer() {
  const waiting = toasts.lines.filter((line) => line.notice).slice(NOTICES_AT_ONCE);
  return h(".toasts", { "aria-live": "polite" }, toasts.lines.filter((line) => !waiting.includes(line)).map((line) =>
    h("p.toast", { key: line.key, class: line.colour, drawn: () => startClock(line) }, line.icon && sprite(line.icon), h("span", line.text))));
}
