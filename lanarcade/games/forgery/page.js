// @ts-check
// Forgery: the picture on its easel, a card to peek at, and the other artists.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { PATTERNED_INKS, drawingOf, drawings, strokesOf, swatch } from "/drawing.js";
import { after, isCalm, redraw } from "/frames.js";
import { button, headline, name, panel, portrait } from "/look.js";
import { padOf } from "/pad.js";
import { Scene } from "/scene.js";
import { play } from "/sound.js";
import { t } from "/words.js";

/** @import * as wire from "/wire.js" */

const PEEK_SECONDS = 3;
const REPLAY_SHARE = 0.9; // Of the beat. The whole picture rests for what is left.
/** @type {Record<string, string>} */
const SOUNDS = { briefing: "flip", voting: "go", votes: "drumroll", naming: "go", sold: "gavel", wiped: "wipe" };
const WITH_CARDS = ["briefing", "drawing", "voting"];

const seatOf = (/** @type {string} */ stroke) => PATTERNED_INKS.indexOf(stroke[0]);

export default class Forgery extends Scene {
  backdrop = "salon";
  /** @type {object | null} While the card is turned up, which peek that is. */
  peek = null;

  /** @returns {wire.ForgeryView} */
  get view() {
    return this.match.view;
  }

  title() {
    return t("Picture {round} of {rounds}", { round: this.view.round, rounds: this.view.rounds });
  }

  /** @param {NonNullable<wire.Update["events"]>[number]} event */
  react(event) {
    const { view } = this;
    if (event.type === "forgery_answered" && event.seat === this.seat) play("lock");
    if (event.type !== "forgery_beat") return;
    if (event.beat === "briefing") this.peek = null;
    if (event.beat === "unmasked") play(view.caught ? "snap" : "gasp");
    else if (event.beat === "drawing" && view.artist === this.seat) play("go");
    else if (SOUNDS[event.beat]) play(SOUNDS[event.beat]);
  }

  /** @param {wire.Update} update */
  happen(update) {
    for (const event of update.view ? [] : update.events ?? []) {
      if (event.type === "forgery_sketched") this.view.wet = this.view.wet.slice(0, event.keep) + event.more;
    }
    super.happen(update);
  }

  draw() {
    const { view, match: { prompt } } = this;
    const pad = padOf(this);
    const shown = this.shown();
    const replayed = view.beat === "replay" && shown.length ? seatOf(shown[shown.length - 1]) : null;
    const words = replayed !== null ? this.name(replayed) : pad ? t("Your turn! One stroke") : view.headline;
    const timed = [...WITH_CARDS, "naming"].includes(view.beat);
    const choosing = prompt && (view.beat === "voting" || view.beat === "naming");
    // It keeps its place, or the second of two taps would land on the card and turn it up.
    const idle = view.beat === "drawing" && this.seat !== null
      && button("green", () => {}, { off: true }, t("HAND IN"));
    return [
      h(".stage", { class: pad && "own-turn" }, pad ? pad.sheet(view.strokes) : this.sheet(shown),
        h(".plaque", { class: view.word && "sold" }, h("b", { dir: "auto" }, view.word || view.category),
          timed && this.timer(true))),
      h(".controls", { class: ["unmasked", "sold"].includes(view.beat) && "news" },
        headline(words, { key: view.beat, role: "status", dir: "auto" }),
        choosing ? this.choices() : [h("p.detail", this.detail()), this.artists(replayed ?? view.artist)],
        h(".row.pad-tools", typeof view.card === "string" && WITH_CARDS.includes(view.beat) && this.card(view.card),
          pad?.doneButton() ?? idle)),
    ];
  }

  recap() {
    return panel("exhibition", t("THE GALLERY"), drawings(this.view.gallery ?? [], this));
  }

  detail() {
    const { beat, artist, up_next: next, detail } = this.view;
    if (beat !== "drawing" || this.seat === null) return detail;
    if (artist === this.seat) return t("To change it, just draw it again.");
    return next === this.seat ? t("You are next!") : detail;
  }

  /** The strokes that are on the sheet just now. */
  shown() {
    const { view, match: { seconds, timeLeft, paused } } = this;
    const strokes = strokesOf(`${view.strokes} ${view.wet}`);
    if (view.beat !== "replay" || isCalm() || !seconds) return strokes;
    if (timeLeft && !paused) redraw();
    const reached = (strokes.length * (1 - timeLeft / seconds)) / REPLAY_SHARE;
    return strokes.slice(0, Math.floor(reached) + 1).map((one, index) =>
      one.slice(0, 5 + 4 * Math.floor((one.length / 4) * (reached - index) * 1.6)));
  }

  /** @param {string[]} shown */
  sheet(shown) {
    const { beat, forger, strokes, category } = this.view;
    if (beat === "briefing") {
      return h(".brief", sprite("game.forgery"), h("p", t("The category is")), headline(category));
    }
    if (beat !== "unmasked") return drawingOf(shown.join(" "), t("The picture"));
    const forged = shown.filter((one) => seatOf(one) === forger);
    return drawingOf(forged.join(" "), t("The forged strokes"), { faint: strokes });
  }

  /**
   * It is face down but for a moment, and looks alike for the Forger, so that a neighbour's glance tells nothing.
   * @param {string} card
   */
  card(card) {
    const turn = () => {
      const peek = (this.peek = {});
      after(PEEK_SECONDS, () => this.peek === peek && (this.peek = null));
      if (this.view.beat === "briefing") this.reply(0);
    };
    const unseen = this.view.beat === "briefing" && this.match.prompt;
    // Translators: Each is in small letters, above the secret word or above "Forger".
    const face = card.trim() ? [t("The word is"), card.trim()] : [t("You are the"), t("Forger")];
    return this.peek
      ? button("dusk.secret", turn, {}, h("small", face[0]), h("bdi", face[1]))
      : button("gold.peek", turn, { class: unseen && "unread" }, sprite("eye"), t("PEEK"));
  }

  choices() {
    const { beat, suspects, words = [] } = this.view;
    if (beat === "naming") {
      return h(".guesses", words.map((word, index) => button("plum", () => this.reply(index), {}, h("bdi", word))));
    }
    const others = suspects.filter((seat) => seat !== this.seat);
    return h(".suspects", { class: others.length <= 4 && "roomy" }, others.map((seat, index) =>
      button("plum", () => this.reply(index), { label: this.name(seat), keys: `${index + 1}` },
        name(this.person(seat)), swatch(PATTERNED_INKS[seat]))));
  }

  /** @param {number | null} active */
  artists(active) {
    const { order, forger, earned = [], votes = [], scores, gone } = this.view;
    return h("ol.artists", { "--across": order.length > 5 ? Math.ceil(order.length / 2) : order.length },
      order.map((seat) => {
        const count = votes.filter(([, accused]) => accused === seat).length;
        const gain = earned[seat] ? h("b.gain", `+${earned[seat]}`) : false;
        const classes = [seat === active && "active", seat === forger && "forger", gone.includes(seat) && "gone"];
        return h("li", { key: seat, class: classes },
          h(".row", portrait(this.person(seat), this.mood(seat)), earned.length ? gain || h("b", scores[seat])
            : count > 0 && h("b.accused", { "aria-label": t("Votes: {votes}", { votes: count }) }, count)),
          name(this.person(seat)), swatch(PATTERNED_INKS[seat]));
      }));
  }

  /** @param {number} seat */
  mood(seat) {
    const { earned = [], forger, caught, answered, artist, beat } = this.view;
    if (earned.length) return !earned[seat] ? "robbed" : seat === forger ? "smug" : "happy";
    if (seat === forger) return caught ? "robbed" : "smug";
    if (answered.includes(seat)) return "locked";
    return seat === artist || beat === "voting" ? "thinking" : "idle";
  }
}
