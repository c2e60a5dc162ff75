// @ts-check
// Players' drawings, on paper. engine/drawing.py gives their form, and the window's drawing.py has the same patterns.

import { palette } from "./art.js";
import { h } from "./dom.js";
import { nameTag } from "./look.js";
import { t } from "./words.js";

export const WIDTH = 256;
export const HEIGHT = 192;
export const PATTERNED_INKS = "ABCDEFGHIJ";
const COLOURS = ["ink", "red", "blue", "green", "orange", "purple", "teal", "pink", "brown", "gold"];
const SHARPNESS = 3;

/** @typedef {[colour: string, width: number, dash?: number, period?: number]} Layer With no colour, the ink's own. */
/** @type {Layer[]} */
const PLAIN = [["", 3.5]];
/** @type {Layer[][]} */
const PATTERNS = [
  [["", 4]],
  [["", 5], ["white", 2.5, 0, 7]],
  [["", 6], ["white", 1.2]],
  [["", 2.5], ["", 7, 0, 10]],
  [["", 5], ["ink", 1.6, 5, 11]],
  [["", 5], ["white", 1.6, 6, 12]],
  [["", 2.5], ["", 8, 0, 14], ["white", 4, 0, 14]],
  [["ink", 6], ["", 3.5]],
  [["", 2], ["", 6, 7, 18]],
  [["", 5], ["ink", 2.5, 0, 7]],
];

/** @type {WeakMap<HTMLCanvasElement, string>} */
const painted = new WeakMap();

/** @param {string} ink */
export const colourOfInk = (ink) => COLOURS[parseInt(ink, 20) % COLOURS.length];
/** @param {string} drawing */
export const strokesOf = (drawing) => drawing.split(" ").filter(Boolean);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} stroke
 */
function paintStroke(pen, stroke) {
  const at = (/** @type {number} */ start) => parseInt(stroke.slice(start, start + 2), 16) + 0.5;
  pen.beginPath();
  pen.moveTo(at(1) - 0.01, at(3)); // A line of no length would not show.
  for (let start = 1; start < stroke.length; start += 4) pen.lineTo(at(start), at(start + 2));
  for (const [colour, width, dash = 0, period = 0] of PATTERNS[PATTERNED_INKS.indexOf(stroke[0])] ?? PLAIN) {
    const strokeStyle = palette.get(colour || colourOfInk(stroke[0]));
    Object.assign(pen, { strokeStyle, lineWidth: width, lineCap: "round", lineJoin: "round" });
    pen.setLineDash(period ? [dash + 0.01, period - dash] : []);
    pen.stroke();
  }
}

/**
 * On its paper. The strokes of `faint` go under the others, and are washed out.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} strokes
 */
export function paintDrawing(pen, strokes, left = 0, top = 0, width = WIDTH, faint = "") {
  pen.save();
  pen.translate(left, top);
  pen.scale(width / WIDTH, width / WIDTH);
  const sheet = new Path2D();
  sheet.rect(0, 0, WIDTH, HEIGHT);
  pen.clip(sheet);
  pen.fillStyle = palette.get("white");
  pen.fill(sheet);
  for (const stroke of strokesOf(faint)) paintStroke(pen, stroke);
  pen.fillStyle = `${palette.get("white")}c8`;
  if (faint) pen.fill(sheet);
  for (const stroke of strokesOf(strokes)) paintStroke(pen, stroke);
  pen.restore();
}

/**
 * It is as large as fits the room that the style sheet gives it.
 * @param {string} strokes
 * @param {string} label
 * @param {{faint?: string} & Record<string, unknown>} props
 */
export function drawingOf(strokes, label, { faint = "", ...props } = {}) {
  const drawn = (/** @type {HTMLCanvasElement} */ canvas) => {
    const pen = canvas.getContext("2d");
    if (!pen || painted.get(canvas) === `${faint}/${strokes}`) return;
    painted.set(canvas, `${faint}/${strokes}`);
    paintDrawing(pen, strokes, 0, 0, canvas.width, faint);
  };
  const size = { width: WIDTH * SHARPNESS, height: HEIGHT * SHARPNESS };
  return h(".sheet", h("canvas", { ...size, role: "img", "aria-label": label, drawn, ...props }));
}

/**
 * A short line in that ink, on a scrap of paper.
 * @param {string} ink
 */
export function swatch(ink) {
  const drawn = (/** @type {HTMLCanvasElement} */ canvas) => {
    const pen = canvas.getContext("2d");
    if (pen && !painted.has(canvas)) paintDrawing(pen, `${ink}05052e05`, 0, 0, WIDTH * SHARPNESS);
    painted.set(canvas, ink);
  };
  return h("canvas.swatch", { key: ink, width: 52 * SHARPNESS, height: 11 * SHARPNESS, "aria-hidden": "true", drawn });
}

/**
 * Several at once, each over its caption and its maker's name.
 * @param {import("./wire.js").Drawing[]} hung
 * @param {import("./scene.js").Scene} scene
 */
export function drawings(hung, scene) {
  return h(".drawings", { "--across": Math.ceil(Math.sqrt(hung.length)) }, hung.map(({ strokes, caption, seat }) => {
    const maker = typeof seat === "number" && nameTag(scene.person(seat));
    const words = (caption || maker) && h("figcaption", { dir: "auto" }, caption, maker);
    return h("figure", drawingOf(strokes, caption || t("A drawing")), words);
  }));
}
