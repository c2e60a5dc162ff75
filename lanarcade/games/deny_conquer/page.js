// Deny and Conquer: painting with a finger or a mouse, and everyone's strokes as they are drawn.

import { palette, sprite } from "/art.js";
import { h } from "/dom.js";
import { after, now, redraw } from "/frames.js";
import { bar, colourOf, dots, emblem, headline, nameTag, panel, plural, portrait } from "/look.js";
import { play } from "/sound.js";
import { GRID, coverage, covered, stroke } from "./brush.js";
import { Scene } from "/scene.js";

const FREE = -1;
const MOST_POINTS = 64;
const BATCH_SECONDS = 0.03;
const FLOURISH_SECONDS = 0.4;
const ignore = () => {};

export default class DenyConquer extends Scene {
  backdrop = "studio";
  strokes = []; // The player's own, oldest first, each shown until the server has had the last word on it.
  drawing = null;
  flourishes = new Map();

  title() {
    return `${plural(this.view.owners.filter((owner) => owner === FREE).length, "cell")} left`;
  }

  awaitsMe() {
    return !this.view.gone.includes(this.seat) && !this.match.outcome; // A spectator hears the countdown too.
  }

  happen(update) {
    super.happen(update);
    if (update.outcome && update.events) this.begin(1.2);
  }

  react(event) {
    if (event.type === "board_opened") {
      this.openedAt = this.begin(0.6);
      play("go");
    } else if (event.type === "painted") {
      const lock = this.view.locks.find(({ cell }) => cell === event.cell);
      if (lock) lock.dots = (BigInt(`0x${lock.dots}`) | stroke(event.points, this.view.brush)).toString(16);
    } else if (event.type === "claimed" || event.type === "wiped") {
      const mine = event.seat === this.seat;
      this.flourish(event.cell, event.type === "claimed" ? "claim" : "wipe", mine);
      if (mine) this.forget(this.strokes.find(({ cell }) => cell === event.cell));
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

  /** Where a pointer is, in cells from the board's corner. */
  locate({ clientX, clientY }, board) {
    const { left, top, width, height } = board.getBoundingClientRect();
    return [((clientX - left) / width) * this.view.size, ((clientY - top) / height) * this.view.size];
  }

  dotAt(cell, spot) {
    const corner = [cell % this.view.size, Math.floor(cell / this.view.size)];
    return spot.map((along, axis) => Math.min(Math.max(Math.floor((along - corner[axis]) * GRID), -GRID), 2 * GRID - 1));
  }

  press(event) {
    const { view } = this;
    if (this.seat === null || this.drawing || event.button !== 0 || !view.open || this.match.outcome) return;
    const spot = this.locate(event, event.currentTarget);
    const [column, row] = spot.map((along) => Math.min(Math.max(Math.floor(along), 0), view.size - 1));
    const cell = row * view.size + column;
    if (view.owners[cell] !== FREE || view.locks.some((lock) => lock.cell === cell && lock.seat !== this.seat)) {
      this.flourish(cell, "denied", true);
      return;
    }
    event.currentTarget.setPointerCapture(event.pointerId);
    const tip = this.dotAt(cell, spot);
    const one = { cell, tip, pointer: event.pointerId, paint: stroke([tip], view.brush), unsent: [tip] };
    this.strokes.push((this.drawing = one));
    play("lock");
    this.move({ type: "lock", cell }, () => {
      this.forget(one);
      this.flourish(cell, "denied", true);
    });
    this.sendPaint(one);
    addEventListener("blur", () => this.drawing === one && this.letGo(), { once: true });
    redraw();
  }

  drag(event) {
    const one = this.drawing;
    if (one?.pointer !== event.pointerId) return;
    const tip = this.dotAt(one.cell, this.locate(event, event.currentTarget));
    if (String(tip) === String(one.tip)) return;
    one.paint |= stroke([one.tip, tip], this.view.brush);
    one.tip = tip;
    if (one.unsent.push(tip) === 1) after(BATCH_SECONDS, () => this.sendPaint(one));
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
      this.move({ type: "paint", cell: one.cell, points: one.unsent.splice(0, MOST_POINTS) }, ignore);
    }
  }

  draw() {
    const { view } = this;
    const held = new Map(view.locks.map(({ cell, seat, dots }) => [cell, { seat, paint: BigInt(`0x${dots}`) }]));
    for (const { cell, paint } of this.strokes) held.set(cell, { seat: this.seat, paint });
    const lift = (event) => this.lift(event);
    const board = {
      "--size": view.size,
      role: "img",
      "aria-label": `The board: ${this.title()}`,
      onpointerdown: (event) => this.press(event),
      onpointermove: (event) => this.drag(event),
      onpointerup: lift,
      onpointercancel: lift,
      oncontextmenu: (event) => event.preventDefault(),
    };
    const banner = view.open ? now() - this.openedAt < 0.6 && "PAINT!" : Math.max(Math.ceil(this.match.timeLeft), 1);
    return [
      this.brush(),
      h(".easel", h(".board", board, view.owners.map((owner, cell) => this.cell(owner, held.get(cell), this.flourishes.get(cell)))),
        banner && !this.match.outcome && headline(banner, { key: banner })),
      this.standings(),
    ];
  }

  recap() {
    return panel("final-board", "THE BOARD",
      h(".board", { "--size": this.view.size }, this.view.owners.map((owner) => this.cell(owner))));
  }

  cell(owner, held, flourish) {
    const seat = owner === FREE ? held?.seat : owner;
    const person = seat !== undefined && this.person(seat);
    if (!person) return h(".cell.mist", { class: flourish?.kind });
    if (owner !== FREE) return h(".cell", { class: [colourOf(person), flourish?.kind] }, emblem(person, "ink"));
    return h(".cell.held", { class: [colourOf(person), flourish?.kind] },
      emblem(person, "ink"), this.paint(person, held.paint), this.meter(held.paint));
  }

  paint(person, paint) {
    return dots(GRID, GRID, {}, (pen) => {
      pen.fillStyle = palette.get(colourOf(person));
      for (const dot of covered(paint)) pen.fillRect(dot % GRID, Math.floor(dot / GRID), 1, 1);
    });
  }

  meter(paint) {
    return bar(coverage(paint), ["meter", coverage(paint) > 0.5 ? "green" : "orange"]);
  }

  /** A finger hides the cell that it paints, so the cell is shown here too. */
  brush() {
    const { open } = this.view;
    const left = Math.ceil(this.match.timeLeft);
    const clock = h("small.clock", { class: !open && "unseen" }, sprite("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    if (this.seat === null) return h(".brush", h("b", "WATCHING"), clock);
    const person = this.person(this.seat);
    const paint = this.drawing?.paint ?? 0n;
    let advice = open ? "Press a free cell." : "Get ready…";
    if (this.drawing) advice = coverage(paint) > 0.5 ? "Enough! Let go." : "Scribble!";
    return h(".brush", { class: colourOf(person) }, this.paint(person, paint),
      h(".column", h("b.tag", emblem(person), `YOU ARE ${colourOf(person).toUpperCase()}`), this.meter(paint),
        h(".row", h("small", { role: "status" }, advice), clock)));
  }

  standings() {
    const { scores, gone } = this.view;
    const best = Math.max(...scores, 1);
    const seats = [...scores.keys()].sort((one, other) => scores[other] - scores[one]);
    return h("ol.painters", { class: seats.length > 4 && "many" }, seats.map((seat) => {
      const person = this.person(seat);
      return h("li", { key: seat, class: [colourOf(person), gone.includes(seat) && "gone"] },
        portrait(person, scores[seat] === best ? "smug" : "idle"), h(".column", nameTag(person), bar(scores[seat] / best)), h("b", scores[seat]));
    }));
  }
}
