// Turf: tap a cell on the board, then scribble on a pad that is large enough for a thumb.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { after, now } from "/frames.js";
import { bar, headline, panel, range } from "/look.js";
import { play } from "/sound.js";
import { t, tc, tn } from "/words.js";
import { FREE, HALF, PaintingScene, meter, paintImage, youAre } from "../painting/scene.js";

const COLOURS = ["orange", "blue"];
const WALL = -2;
const NOWHERE = -1; // In place of a cell that is under the fog.
const TANK = 3;
const FORTIFIED = 5;
const SPLAT_SECONDS = 1;
const ADVICE_SECONDS = 2;
const EXTRA_SECONDS = 0.9;
const COUNTED_BY = 0.6; // Of the time that the count is on show.

const teamName = (team) => (team ? tc("team", "Blue") : tc("team", "Orange")).toUpperCase();
const added = (scores) => [0, 1].map((team) => scores.reduce((sum, score) => sum + score[team], 0));

export default class Turf extends PaintingScene {
  backdrop = "studio";
  locks = [];
  extras = new Map(); // By cell, when it was taken without being painted.

  title() {
    const left = Math.ceil(this.match.timeLeft);
    const { open, rounds = 1 } = this.view;
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const round = this.earlier.length + 1;
    if (rounds === 1) return open ? clock : t("Turf");
    return open ? `${round}/${rounds} · ${clock}` : t("Round {round}/{rounds}", { round, rounds });
  }

  get earlier() {
    return this.view.earlier ?? [];
  }

  /** News from the fog names no cell. It is about that of the player's oldest stroke there. */
  get strokeInFog() {
    return this.strokes.find((one) => this.view.fog.includes(one.cell))?.cell;
  }

  happen(update) {
    // A view leaves out the paint that the page already has.
    for (const lock of this.view.locks) lock.dots ||= this.locks.find(({ cell }) => cell === lock.cell)?.dots ?? "0";
    this.locks = this.view.locks;
    super.happen(update);
  }

  react(event) {
    super.react(event);
    if (event.type === "turf_enclosed" || event.type === "turf_splashed") {
      for (const cell of event.cells) {
        this.flourish(cell, "claim", false);
        this.extras.set(cell, now());
      }
      after(EXTRA_SECONDS);
      if (event.seat === this.seat) play("right");
    } else if (event.type === "turf_in_fog" && event.done && event.seat === this.seat) {
      const cell = this.strokeInFog;
      this.flourish(cell, this.view.owners[cell] === this.view.teams[this.seat] ? "claim" : "wipe", true);
      this.forgetCell(cell);
    } else if (event.type === "turf_denied" && [event.seat, event.victim].includes(this.seat)) {
      this.forgetCell(event.cell === NOWHERE ? this.strokeInFog : event.cell); // A press that was meant as a lock may have been a denial.
      play("splat");
      if (event.seat === this.seat) this.advise(t("You splat {name}!", { name: this.name(event.victim) }));
      else this.splat = { by: event.seat, at: this.begin(SPLAT_SECONDS) };
    } else if (event.type === "turf_beat" && event.beat === "counting") {
      Object.assign(this, { strokes: [], drawing: null });
      play("drumroll");
    }
  }

  need(cell) {
    const { owners, size } = this.view;
    const beside = [cell - size, cell + size, cell % size ? cell - 1 : -1, (cell + 1) % size ? cell + 1 : -1];
    return HALF + (owners[cell] < 0 ? 0 : FORTIFIED * beside.filter((other) => owners[other] === owners[cell]).length);
  }

  pressCell(cell, event) {
    const holder = this.view.locks.find((lock) => lock.cell === cell)?.seat ?? this.seat;
    if (this.drawing && this.shown(this.drawing).covers) this.letGo();
    if (holder !== this.seat || [WALL, this.view.teams[this.seat]].includes(this.view.owners[cell])) {
      this.move({ type: "splat", cell }, (refusal) => this.refused(cell, refusal));
      return;
    }
    if (this.drawing?.cell !== cell) this.lock(cell);
    this.follow(event, this.view.size);
  }

  pressPad(event) {
    if (!this.drawing) return;
    this.follow(event, 1);
    this.drag(event);
  }

  /** The cell is claimed as soon as it has enough paint, so a finger may lift and go on. */
  progress(one) {
    super.progress(one);
    if (this.shown(one).enough) this.letGo();
  }

  lift(event) {
    if (this.drawing?.pointer === event.pointerId) this.drawing.pointer = null;
  }

  refused(cell, { reason }) {
    super.refused(cell);
    this.advise(reason);
  }

  advise(words) {
    this.advice = { words, until: now() + ADVICE_SECONDS };
    after(ADVICE_SECONDS);
  }

  draw() {
    const { view } = this;
    const held = this.heldCells();
    const owners = this.counted();
    const banner = this.banner(owners);
    const totals = view.beat === "counting" ? [0, 1].map((team) => owners.filter((owner) => owner === team).length) : view.totals;
    return [
      this.tug(added([...this.earlier, totals])),
      h(".easel", h(".board", this.boardProps(t("Tap a cell to take it.")), owners.map((owner, cell) => this.cell(owner, cell, held.get(cell)))),
        banner && headline(banner, { key: banner, class: [view.beat !== "countdown" && "words", view.beat === "counting" && "verdict"] }),
        view.beat === "countdown" && view.rounds > 1 && headline(view.map, { class: "bill" }),
        now() - this.splat?.at < SPLAT_SECONDS && h(".splatted", sprite("scenery.splat", { tint: this.colourOf(this.splat.by) }), headline(t("{name} got you!", { name: this.name(this.splat.by) })))),
      this.seat !== null && this.tools(),
    ];
  }

  recap() {
    const { size, owners } = this.view;
    const totals = added([...this.earlier, this.view.totals]);
    return panel("final-board", [0, 1].map((team) => `${teamName(team)} ${totals[team]}`).join(", "), h(".board", { "--size": size }, owners.map((owner) => this.cell(owner))));
  }

  colourOf(seat) {
    return COLOURS[this.view.teams[seat]];
  }

  /** The owners. In the count, both teams' cells come back at the same rate, so the winner shows last. */
  counted() {
    const { view, match: { timeLeft, seconds } } = this;
    if (view.beat !== "counting" || !seconds) return view.owners;
    const reached = Math.round(Math.max(...view.totals) * (1 - timeLeft / seconds) / COUNTED_BY);
    const left = [reached, reached];
    return view.owners.map((owner) => (owner < 0 || left[owner]-- > 0 ? owner : FREE));
  }

  banner(owners) {
    const { beat, totals, rounds = 1 } = this.view;
    if (beat === "countdown") return String(Math.max(Math.ceil(this.match.timeLeft), 1));
    if (beat !== "counting") return now() - this.openedAt < 0.6 && t("PAINT!");
    if (String(owners) !== String(this.view.owners)) return false;
    const last = this.earlier.length + 1 === rounds;
    const [orange, blue] = last ? added([...this.earlier, totals]) : totals;
    const team = teamName(blue > orange);
    return orange === blue ? t("A DRAW!") : last ? t("{team} WINS!", { team }) : t("ROUND TO {team}", { team });
  }

  cell(owner, cell, held) {
    const flourish = this.flourishes.get(cell)?.kind;
    if (held) {
      const colour = this.colourOf(held.seat);
      const safe = this.match.timeLeft > this.view.shields[held.seat];
      return h(".cell.held", { class: [colour, flourish, held.seat === this.seat && "mine"] }, paintImage(colour, held.paint), this.bombAt(cell), safe && sprite("lock", { class: "emblem" }));
    }
    if (owner === WALL) return h(".cell.slate", { class: flourish }, sprite("turf.bricks", { class: "cover" }));
    return h(".cell", { class: [COLOURS[owner] ?? "dusk", flourish] }, owner !== FREE && sprite(`turf.sign.${owner}`, { class: "emblem", tint: "ink" }),
      this.bombAt(cell), this.view.fog?.includes(cell) && sprite("turf.fog", { class: "cover fog" }),
      now() - this.extras.get(cell) < EXTRA_SECONDS && h("b.extra", "+1"));
  }

  tug(totals) {
    if (this.view.beat === "hidden") return h(".tug.hidden", h("b", t("THE SCORE IS HIDDEN!")));
    return h(".tug", totals.map((total, team) => h("b", { class: COLOURS[team], "--cells": total + 1 }, total)));
  }

  /** What the rules are doing to keep the teams level. */
  help() {
    const { splashing = null, boosted, teams } = this.view;
    if (splashing === teams[this.seat]) return t("Your next cell splashes: it takes extra ones!");
    if (boosted === teams[this.seat]) return t("Comeback: fast ink!");
    return splashing !== null && t("They splash extra cells, to keep up.");
  }

  tools() {
    const { view, drawing } = this;
    const colour = this.colourOf(this.seat);
    const ink = view.tank && view.open ? TANK - Math.max(this.match.timeLeft - view.tank[0], 0) / view.tank[1] : TANK;
    const paint = drawing?.paint ?? 0n;
    let advice = !view.open ? "" : drawing ? t("Scribble on the pad!") : ink < 1 ? t("Wait for ink…") : t("Tap a cell to take it.");
    if (!drawing && now() < this.advice?.until) advice = this.advice.words;
    return h(".kit", { class: colour },
      h(".column", h("b", youAre(colour)),
        // Translators: Read aloud to a blind player: how many cells' worth of ink is left.
        h(".row.tank", { role: "img", "aria-label": tn("{count} ink", "{count} ink", Math.floor(ink)) }, sprite("turf.drop", { tint: colour }),
          range(TANK).map((unit) => bar(Math.max(ink - unit, 0), ink < unit + 1 && "slate"))),
        view.open && h("small.free", this.help()),
        !view.open && this.earlier.map(([orange, blue], index) => h("small", t("Round {round}: {orange}–{blue}", { round: index + 1, orange, blue }))),
        h("p", { role: "status" }, view.beat === "countdown" ? t("Get ready…") : advice)),
      h(".pad", { class: drawing && "live", role: "img", "aria-label": t("The pad"), ...this.surface((event) => this.pressPad(event)) },
        paintImage(colour, paint), !paint && h("b", drawing ? t("SCRIBBLE HERE!") : t("Tap a cell, then scribble here")), drawing && meter(this.shown(drawing))));
  }
}
