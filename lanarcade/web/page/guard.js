// A tap just after the screen has changed was meant for what was there before, so it does nothing.

import { now } from "./frames.js";

export const guard = { seconds: 0.4 };
let showing = null;
let since = -Infinity;
let pressedEarly = false;

const guarded = () => now() - since < guard.seconds;

/** `moment` names what is on show: a screen, a dialog or a round. */
export function guardIfNew(moment) {
  if (moment !== showing) since = now();
  showing = moment;
}

addEventListener("pointerdown", (event) => {
  pressedEarly = guarded();
  if (pressedEarly) event.stopPropagation();
}, true);

addEventListener("click", (event) => {
  const byKeyboard = event.detail === 0;
  if (byKeyboard || !(pressedEarly || guarded())) return;
  event.stopPropagation();
  event.preventDefault();
}, true);
