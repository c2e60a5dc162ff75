// @ts-check
// Drawing with a finger. The player's own line shows at once, and the server is sent each change as a sketch.

import { palette } from "./art.js";
import { h } from "./dom.js";
import { keptDraft } from "./drafts.js";
import { HEIGHT, WIDTH, colourOfInk, drawingOf, strokesOf } from "./drawing.js";
import { after, redraw } from "./frames.js";
import { button, DRAWN_ON } from "./look.js";
import { mirror } from "./mirror.js";
import { play } from "./sound.js";
import { toast } from "./toasts.js";
import { t } from "./words.js";

/** @import * as wire from "./wire.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {[number, number]} Point */

const BATCH_SECONDS = 0.02;
const RETRY_SECONDS = 0.5;
const NEAREST = 2; // The finger must move this far to add a point.
const LONGEST_RUN = 64;
// How far the line may stray from the finger, on an empty sheet and on a full one. So a long scribble still fits.
const [FINEST, ROUGHEST] = [0.7, 5];

/** @returns {Record<string, string>} */
const inkNames = () => ({
  ink: t("black"), red: t("red"), blue: t("blue"), green: t("green"), orange: t("orange"),
  purple: t("purple"), teal: t("teal"), pink: t("pink"), brown: t("brown"), gold: t("gold"),
});

const written = (/** @type {Point} */ point) => point.map((along) => along.toString(16).padStart(2, "0")).join("");
const pointsIn = (/** @type {string[]} */ strokes) => (strokes.join("").length - strokes.length) / 4;

/** @type {(point: Point, start: Point, end: Point) => number} From the point to the nearest part of that line. */
const gap = ([x, y], [left, top], [right, bottom]) => {
  const [across, down] = [right - left, bottom - top];
  const along = Math.min(Math.max(((x - left) * across + (y - top) * down) / (across ** 2 + down ** 2 || 1), 0), 1);
  return Math.hypot(x - left - across * along, y - top - down * along);
};

/** @type {(event: PointerEvent, sheet: Element) => Point} */
const onSheet = ({ clientX, clientY }, sheet) => {
  const { left, top, width, height } = sheet.getBoundingClientRect();
  /** @type {(share: number, size: number) => number} */
  const within = (share, size) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  return [within((clientX - left) / width, WIDTH), within((clientY - top) / height, HEIGHT)];
};

/** For one prompt. If that allows a single stroke, a new one takes the place of the last. */
class Pad {
  /**
   * @param {Scene} scene
   * @param {wire.Prompt} prompt
   */
  constructor(scene, prompt) {
    const { id, drawn = "", inks = "", strokes = 0, points = 0 } = prompt;
    this.scene = scene;
    this.id = id;
    this.inks = inks;
    this.most = { strokes, points };
    this.kept = keptDraft("drawing", [scene.match.info.match, id], { strokes: drawn, ink: inks[0] });
    this.sent = drawn; // What the server will have, once all that was sent has arrived.
    this.sending = false;
    this.pointer = NaN;
    /** @type {Point[]} While the finger is down, where it has been since the last point that is fixed. */
    this.run = [];
    this.sendIn(0);
  }

  get strokes() {
    return this.kept.strokes;
  }

  /** @param {string} under Strokes that are on the sheet already. */
  sheet(under = "") {
    const lift = (/** @type {PointerEvent} */ event) => event.pointerId === this.pointer && (this.run = []);
    return drawingOf(`${under} ${this.strokes}`, t("Your drawing"), {
      class: "live",
      onpointerdown: (/** @type {PointerEvent} */ event) => this.press(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.drag(event),
      onlostpointercapture: lift,
      ...DRAWN_ON,
    });
  }

  inkButtons() {
    return h(".inks", [...this.inks].map((ink) => {
      const props = { label: inkNames()[colourOfInk(ink)], pressed: `${ink === this.kept.ink}` };
      return button("dusk", () => (this.kept.ink = ink), props, h("i", { "--paint": palette.get(colourOfInk(ink)) }));
    }));
  }

  undoButton() {
    const undo = () => this.change(strokesOf(this.strokes).slice(0, -1).join(" "), []);
    return button("plum", undo, { off: !this.strokes, "data-repeats": "" }, t("UNDO"));
  }

  doneButton() {
    return button("green", () => this.scene.reply(this.strokes), { off: !this.strokes }, t("HAND IN"));
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0 || this.run.length) return; // A second finger or a palm draws nothing.
    const sheet = /** @type {Element} */ (event.currentTarget);
    const kept = this.most.strokes > 1 ? strokesOf(this.strokes) : [];
    if (kept.length >= this.most.strokes || pointsIn(kept) >= this.most.points) return this.sayFull();
    const point = onSheet(event, sheet);
    sheet.setPointerCapture((this.pointer = event.pointerId));
    this.change([...kept, this.kept.ink + written(point)].join(" "), [point]);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { run, strokes } = this;
    if (event.pointerId !== this.pointer || !run.length) return;
    const [point, last] = [onSheet(event, /** @type {Element} */ (event.currentTarget)), run[run.length - 1]];
    if (gap(point, last, last) < NEAREST) return;
    const used = pointsIn(strokesOf(strokes)) / this.most.points;
    const slack = FINEST + (ROUGHEST - FINEST) * used ** 2;
    const straight = run.length > 1 && run.length < LONGEST_RUN && run.every((one) => gap(one, run[0], point) <= slack);
    if (straight) this.change(strokes.slice(0, -4) + written(point), [...run, point]);
    else if (used < 1) this.change(strokes + written(point), [last, point]);
    else this.sayFull();
  }

  sayFull() {
    this.run = [];
    play("error");
    toast(t("That is all the ink there is. Undo some, or hand it in."), "red");
  }

  /** @type {(strokes: string, run: Point[]) => void} */
  change(strokes, run) {
    this.kept.strokes = strokes;
    this.run = run;
    this.sendIn(BATCH_SECONDS);
    redraw();
  }

  /** @param {number} seconds */
  sendIn(seconds) {
    if (!this.sending) after(seconds, () => this.send());
    this.sending = true;
  }

  send() {
    const { strokes, sent, scene } = this;
    this.sending = false;
    if (strokes === sent || scene.match !== mirror.match || scene.match.prompt?.id !== this.id) return;
    let keep = 0;
    while (keep < strokes.length && strokes[keep] === sent[keep]) keep++;
    this.sent = strokes;
    scene.move({ type: "sketch", prompt: this.id, keep, more: strokes.slice(keep) }, () => {
      this.sent = "?"; // In a pause, say, or as the link fails. No drawing begins so, and the whole is sent again.
      this.sendIn(RETRY_SECONDS);
    });
  }
}

/** @type {WeakMap<Scene, Pad>} */
const pads = new WeakMap();

/**
 * The pad for the scene's prompt, if that asks for a drawing.
 * @param {Scene} scene
 */
export function padOf(scene) {
  const { prompt } = scene.match;
  if (prompt?.kind !== "drawing") return undefined;
  if (pads.get(scene)?.id !== prompt.id) pads.set(scene, new Pad(scene, prompt));
  return pads.get(scene);
}
