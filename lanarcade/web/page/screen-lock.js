// Keeping a phone's screen on. Browsers allow that only over https, so on most LANs all that can be done is to say so.

import { notify } from "./toasts.js";

let told = false;

export function keepScreenOn(lostTheLink) {
  const { wakeLock } = navigator; // eslint-disable-line no-restricted-properties
  if (wakeLock) wakeLock.request().catch(() => {});
  else if (lostTheLink && !told) {
    told = true;
    notify("This page cannot keep your screen on. If it keeps going dark, lengthen Auto-Lock or Screen timeout.");
  }
}
