// Painting with a finger or a mouse. The player's own strokes are shown before the server has answered, but never as won.

import { palette, sprite } from "/art.js";
import { after, redraw } from "/frames.js";
import { bar, dots, DRAWN_ON } from "/look.js";
import { Scene } from "/scene.js";
import { play } from "/sound.js";
import { t } from "/words.js";
import { GRID, coverage, covered, isEnough, stroke } from "./brush.js";

export const FREE = -1;
export const HALF = 50; // Per cent.
const MOST_POINTS = 64;
const BATCH_SECONDS = 0.03;
const FLOURISH_SECONDS = 0.4;
const SCRIBBLE_NOTES = 6;

/** It rises as the paint nears what is needed. */
const scribbleSound = ({ paint, need, enough }) =>
  (enough ? "ding" : `scribble-${Math.min(1 + Math.floor(((coverage(paint) * 99) / need) * SCRIBBLE_NOTES), SCRIBBLE_NOTES)}`);

export const paintImage = (colour, paint) =>
  dots(GRID, GRID, {}, (pen) => {
    pen.fillStyle = palette.get(colour);
    for (const dot of covered(paint)) pen.fillRect(dot % GRID, Math.floor(dot / GRID), 1, 1);
  });

export const youAre = (colour) => ({
  red: t("YOU ARE RED"),
  blue: t("YOU ARE BLUE"),
  green: t("YOU ARE GREEN"),
  yellow: t("YOU ARE YELLOW"),
  purple: t("YOU ARE PURPLE"),
  orange: t("YOU ARE ORANGE"),
  cyan: t("YOU ARE CYAN"),
  pink: t("YOU ARE PINK"),
})[colour];

export function meter({ paint, need = HALF, enough = false }) {
  const gauge = bar(coverage(paint), ["meter", enough ? "green" : "orange"]);
  gauge.props["--need"] = `${need}%`;
  return gauge;
}

/** A game's scene adds `pressCell(cell, event)`, for a press on the open board. */
export class PaintingScene extends Scene {
  strokes = []; // The player's own, oldest first, each shown until the server has had the last word on it.
  drawing = null;
  flourishes = new Map();

  awaitsMe() {
    return !this.view.gone.includes(this.seat) && !this.match.outcome; // A spectator hears the countdown too.
  }

  happen(update) {
    super.happen(update);
    if (this.drawing) this.progress(this.drawing);
  }

  /** The stroke has more paint, or there is news of its cell. */
  progress(one) {
    const sound = scribbleSound(this.shown(one));
    if (one.paint && sound !== one.sound) play(sound);
    one.sound = sound;
  }

  react(event) {
    if (event.type === "board_opened") {
      this.openedAt = this.begin(0.6);
      play("go");
    } else if (event.type === "painted") {
      const lock = this.view.locks.find(({ cell }) => cell === event.cell);
      if (lock) lock.dots = (BigInt(`0x${lock.dots}`) | stroke(event.points, this.view.brush)).toString(16);
    } else if (event.type === "exploded") {
      this.flourish(event.cell, "blast", false);
      play("snap");
    } else if (event.type === "claimed" || event.type === "wiped") {
      const mine = event.seat === this.seat;
      this.flourish(event.cell, event.type === "claimed" ? "claim" : "wipe", mine);
      if (mine) this.forgetCell(event.cell);
    }
  }

  flourish(cell, kind, aloud) {
    const flourish = { kind };
    this.flourishes.set(cell, flourish);
    after(FLOURISH_SECONDS, () => this.flourishes.get(cell) === flourish && this.flourishes.delete(cell));
    if (aloud) play(kind);
    redraw();
  }

  forget(one) {
    this.strokes = this.strokes.filter((other) => other !== one);
    if (this.drawing === one) this.drawing = null;
  }

  forgetCell(cell) {
    this.forget(this.firstStroke(cell));
  }

  /** The one that the server's next word on the cell is about. */
  firstStroke(cell) {
    return this.strokes.find((one) => one.cell === cell);
  }

  /** If the cell were locked now, a claim would need more than this percentage of it painted. */
  need() {
    return HALF;
  }

  /** One of the player's strokes. Until the server says that its press came first, no amount of paint is `enough`. */
  shown(one) {
    const lock = one === this.firstStroke(one.cell) && this.view.locks.find(({ cell, seat }) => cell === one.cell && seat === this.seat);
    const need = lock ? lock.need ?? HALF : this.need(one.cell);
    const covers = isEnough(one.paint, need);
    return { seat: this.seat, paint: one.paint, need, covers, enough: covers && Boolean(lock) };
  }

  /** By cell, who holds it and its paint. A rival's lock is the server's word, so it shows in place of the player's paint. */
  heldCells() {
    const held = new Map(this.strokes.map((one) => [one.cell, this.shown(one)]));
    for (const { cell, seat, dots, need = HALF } of this.view.locks) {
      const paint = BigInt(`0x${dots}`);
      if (seat !== this.seat || !held.has(cell)) held.set(cell, { seat, paint, need, enough: isEnough(paint, need) });
    }
    return held;
  }

  bombAt(cell) {
    return this.view.open && this.view.bombs?.includes(cell) && sprite("bomb", { class: "bomb" });
  }

  /** The props of an element that can be painted on. */
  surface(onpointerdown) {
    const lift = (event) => this.lift(event);
    return { ...DRAWN_ON, onpointerdown, onpointermove: (event) => this.drag(event), onpointerup: lift, onpointercancel: lift };
  }

  boardProps(label) {
    // Translators: Read aloud to a blind player. The state is such as "12 cells left".
    return { "--size": this.view.size, role: "img", "aria-label": t("The board: {state}", { state: label }), ...this.surface((event) => this.press(event)) };
  }

  /** Where a pointer is on the element that has it, as a share of its width and of its height. */
  locate({ clientX, clientY, currentTarget }) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** The dot of the cell that a pointer is on. The element shows `across` cells each way: the board, or only that one. */
  dotAt(cell, event, across) {
    const corner = [cell % across, Math.floor(cell / across) % across];
    return this.locate(event).map((along, axis) => Math.min(Math.max(Math.floor((along * across - corner[axis]) * GRID), -GRID), 2 * GRID - 1));
  }

  press(event) {
    const { size, open } = this.view;
    if (this.seat === null || event.button !== 0 || !open || this.match.outcome) return;
    const [column, row] = this.locate(event).map((along) => Math.min(Math.max(Math.floor(along * size), 0), size - 1));
    const cell = row * size + column;
    // A cell whose claim is on its way would go blank, and then be denied to its own owner.
    if (this.strokes.some((one) => one.cell === cell && this.shown(one).covers)) return;
    this.pressCell(cell, event);
    redraw();
  }

  lock(cell) {
    const one = { cell, paint: 0n, unsent: [], sound: "scribble-1" };
    this.strokes.push((this.drawing = one));
    play("lock");
    this.move({ type: "lock", cell }, (refusal) => {
      this.forget(one);
      this.refused(cell, refusal);
    });
  }

  refused(cell) {
    this.flourish(cell, "denied", true);
  }

  /** From now until it lifts, this pointer moves the brush. */
  follow(event, across) {
    const one = this.drawing;
    if (!one) return; // With the link down, a lock is refused at once.
    event.currentTarget.setPointerCapture(event.pointerId);
    Object.assign(one, { pointer: event.pointerId, across });
    addEventListener("blur", () => this.drawing === one && this.letGo(), { once: true });
  }

  drag(event) {
    const one = this.drawing;
    if (one?.pointer !== event.pointerId) return;
    const tip = this.dotAt(one.cell, event, one.across);
    if (String(tip) === String(one.tip)) return;
    one.paint |= stroke([one.tip ?? tip, tip], this.view.brush);
    one.tip = tip;
    if (one.unsent.push(tip) === 1) after(BATCH_SECONDS, () => this.sendPaint(one));
    this.progress(one);
    redraw();
  }

  lift(event) {
    if (this.drawing?.pointer !== event.pointerId) return;
    if (event.type === "pointerup") this.drag(event);
    this.letGo();
  }

  letGo() {
    const one = this.drawing;
    this.drawing = null;
    this.sendPaint(one);
    this.move({ type: "claim", cell: one.cell }, () => this.forget(one));
    redraw();
  }

  sendPaint(one) {
    while (one.unsent.length && this.strokes.includes(one)) {
      this.move({ type: "paint", cell: one.cell, points: one.unsent.splice(0, MOST_POINTS) }, () => this.forget(one));
    }
  }
}
