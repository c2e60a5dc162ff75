// Deny and Conquer: the board, the player's brush and the standings.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { now } from "/frames.js";
import { bar, colourOf, emblem, headline, nameTag, panel, portrait } from "/look.js";
import { FREE, PaintingScene, meter, paintImage, youAre } from "../painting/scene.js";
import { t, tn } from "/words.js";

export default class DenyConquer extends PaintingScene {
  backdrop = "studio";

  title() {
    return tn("{count} cell left", "{count} cells left", this.view.owners.filter((owner) => owner === FREE).length);
  }

  happen(update) {
    super.happen(update);
    if (update.outcome && update.events) this.begin(1.2);
  }

  pressCell(cell, event) {
    const { view } = this;
    if (this.drawing) return;
    if (view.owners[cell] !== FREE || view.locks.some((lock) => lock.cell === cell && lock.seat !== this.seat)) {
      this.refused(cell);
      return;
    }
    this.lock(cell);
    this.follow(event, view.size);
    this.drag(event);
    if (this.drawing) this.sendPaint(this.drawing);
  }

  draw() {
    const { view } = this;
    const held = this.heldCells();
    const banner = view.open ? now() - this.openedAt < 0.6 && t("PAINT!") : Math.max(Math.ceil(this.match.timeLeft), 1);
    return [
      this.brush(),
      h(".easel", h(".board", this.boardProps(this.title()), view.owners.map((owner, cell) => this.cell(owner, held.get(cell), this.flourishes.get(cell), this.bombAt(cell)))),
        banner && !this.match.outcome && headline(banner, { key: banner })),
      this.standings(),
    ];
  }

  recap() {
    return panel("final-board", t("The board").toUpperCase(),
      h(".board", { "--size": this.view.size }, this.view.owners.map((owner) => this.cell(owner))));
  }

  cell(owner, held, flourish, bomb) {
    const seat = owner === FREE ? held?.seat : owner;
    const person = seat !== undefined && this.person(seat);
    if (!person) return h(".cell.mist", { class: flourish?.kind }, bomb);
    if (owner !== FREE) return h(".cell", { class: [colourOf(person), flourish?.kind] }, emblem(person, "ink"));
    return h(".cell.held", { class: [colourOf(person), flourish?.kind] },
      emblem(person, "ink"), paintImage(colourOf(person), held.paint), bomb, meter(held));
  }

  /** A finger hides the cell that it paints, so the cell is shown here too. */
  brush() {
    const { open } = this.view;
    const left = Math.ceil(this.match.timeLeft);
    const clock = h("small.clock", { class: !open && "unseen" }, sprite("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    if (this.seat === null) return h(".brush", h("b", t("WATCHING")), clock);
    const person = this.person(this.seat);
    const held = this.drawing ? this.shown(this.drawing) : { paint: 0n };
    let advice = open ? t("Press a free cell.") : t("Get ready…");
    if (this.drawing) advice = held.enough ? t("Enough! Let go.") : t("Scribble!");
    return h(".brush", { class: colourOf(person) }, paintImage(colourOf(person), held.paint),
      h(".column", h("b.tag", emblem(person), youAre(colourOf(person))), meter(held),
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
