// Paint in one cell, dot for dot as in lanarcade/games/painting/brush.py. It is a BigInt, with bit
// `y * GRID + x` set for each covered dot. The server's own count is the one that matters.

export const GRID = 20;
const WIDTHS = { thin: 2, normal: 3, thick: 5 };

function dab(x, y, width) {
  const first = -Math.floor(width / 2);
  let paint = 0n;
  for (let dy = first; dy < first + width; dy++) {
    for (let dx = first; dx < first + width; dx++) {
      const inside = Math.min(x + dx, y + dy) >= 0 && Math.max(x + dx, y + dy) < GRID;
      if (inside && Math.abs(dx) + Math.abs(dy) < 4) paint |= 1n << BigInt((y + dy) * GRID + x + dx);
    }
  }
  return paint;
}

/** The paint left by dragging the brush through the points. */
export function stroke(points, brush) {
  let [x0, y0] = points[0];
  let paint = dab(x0, y0, WIDTHS[brush]);
  for (const [x1, y1] of points.slice(1)) {
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
    for (let step = 1; step <= steps; step++) {
      const along = (from, to) => from + Math.floor((2 * (to - from) * step + steps) / (2 * steps));
      paint |= dab(along(x0, x1), along(y0, y1), WIDTHS[brush]);
    }
    [x0, y0] = [x1, y1];
  }
  return paint;
}

/** The numbers of the covered dots. */
export const covered = (paint) => [...paint.toString(2)].reverse().flatMap((bit, dot) => (bit === "1" ? [dot] : []));
export const coverage = (paint) => covered(paint).length / GRID ** 2;
export const isEnough = (paint, need) => covered(paint).length * 100 > need * GRID ** 2;
