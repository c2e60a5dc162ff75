// @ts-check
// Keeping a phone's screen on. Browsers offer a wake lock only over https, but they also stay awake while a video
// with sound plays. Safari allows either only after a tap, so each tap makes sure of it.

import { BLANK_VIDEO } from "./blank-video.js";
import { notify } from "./toasts.js";
import { t } from "./words.js";

const REWIND_SECONDS = 1;
const { wakeLock } = navigator; // eslint-disable-line no-restricted-properties
/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;
let told = false;

function blankVideo() {
  const blank = Object.assign(document.createElement("video"), { src: BLANK_VIDEO, playsInline: true });
  // Safari lets the screen sleep during a video that has `loop`.
  blank.ontimeupdate = () => blank.currentTime > REWIND_SECONDS && (blank.currentTime = 0);
  // A video would otherwise stop an iPhone's music, and let the page's sounds past its silent switch.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession?.type === "auto") audioSession.type = "ambient";
  return blank;
}

function keepScreenOn() {
  if (document.hidden) video?.pause();
  else if (!wakeLock) (video ??= blankVideo()).play().catch(() => {});
  else if (!lock || lock.released) wakeLock.request().then((granted) => (lock = granted), () => {});
}

/** For when a phone wakes to find that it has lost the link in mid-match. */
export function adviseOnSleep() {
  if (wakeLock || told) return;
  told = true;
  // Translators: These are the names of the setting on an iPhone and on Android.
  notify(t("If your screen keeps going dark, lengthen Auto-Lock or Screen timeout."));
}

// A tap that only ends a stroke of paint makes no click.
for (const gesture of ["click", "touchend"]) addEventListener(gesture, keepScreenOn, true);
document.addEventListener("visibilitychange", () => (lock || video) && keepScreenOn());
