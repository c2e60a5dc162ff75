// The window's sprites, read from the same text grids. See client/gfx/art.py for the format.

import { h } from "./dom.js";
import { COLOURS, GRIDS } from "./made.js";

export const TINTS = ["red", "blue", "green", "yellow", "purple", "orange", "cyan", "pink"]; // The players' colours.
export const palette = new Map();
const inks = new Map();
const sources = new Map();
const pictures = new Map();

for (const [letter, name, value] of COLOURS) {
  palette.set(name, `#${value}`);
  inks.set(letter, `#${value}`);
}
for (const entry of `\n${GRIDS}`.split("\n== ").slice(1)) {
  const [heading, ...rows] = entry.split("\n");
  const [name, parts] = heading.trim().split(" = ");
  sources.set(name.trim(), { parts: parts?.trim().split(/\s+/), rows });
}

export const hasSprite = (name) => sources.has(name);

/** The name of a face with a crown on it. It is no larger, so that it fits wherever a face does. */
export function crowned(name) {
  sources.set(`${name}.crowned`, { parts: [name, "worn-crown@7,0"] });
  return `${name}.crowned`;
}

function gridOf(name) {
  const { parts, rows } = sources.get(name);
  if (!parts) return rows.map((row) => [...row]);
  const grid = gridOf(parts[0]);
  for (const part of parts.slice(1)) {
    const [layer, offset = "0,0"] = part.split("@");
    const [left, top] = offset.split(",").map(Number);
    gridOf(layer).forEach((row, y) => row.forEach((letter, x) => {
      if (letter !== "." && grid[top + y]?.[left + x]) grid[top + y][left + x] = letter;
    }));
  }
  return grid;
}

/** An SVG stays crisp at any size, and a browser that guards against fingerprinting would garble a canvas. */
function trace(name, tint) {
  const grid = gridOf(name);
  const [width, height] = [grid[0].length, grid.length];
  const paths = {};
  grid.forEach((row, y) => {
    for (const { 0: run, 1: letter, index } of row.join("").matchAll(/([^.])\1*/g)) {
      paths[letter] = `${paths[letter] ?? ""}M${index} ${y}h${run.length}v1H${index}z`;
    }
  });
  const shapes = Object.entries(paths).map(([letter, path]) => `<path fill="${inks.get(letter) ?? tint}" d="${path}"/>`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" shape-rendering="crispEdges">`;
  return { url: `data:image/svg+xml,${encodeURIComponent(`${svg}${shapes.join("")}</svg>`)}`, width, height };
}

export function picture(name, tint = "white") {
  const key = `${name} ${tint}`;
  if (!pictures.has(key)) pictures.set(key, trace(hasSprite(name) ? name : "gear", palette.get(tint)));
  return pictures.get(key);
}

/** The style sheet sets its size, with --scale. */
export function sprite(name, { tint, ...props } = {}) {
  const { url, width, height } = picture(name, tint);
  return h("img.sprite", { src: url, alt: "", draggable: "false", "--w": width, "--h": height, ...props });
}
