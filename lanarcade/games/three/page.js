// Game of Three: the number splits in three above the chain of moves.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { redraw } from "/frames.js";
import { button, caption, colourOf, emblem, nameTag, panel, scrolling } from "/look.js";
import { play } from "/sound.js";
import { complain } from "/toasts.js";
import { Scene } from "/scene.js";
import { sentences, t, tn } from "/words.js";

const SPLIT_SECONDS = 0.9;
const ADDS = [[-1, "red", "-"], [0, "blue", "0"], [1, "green", "Plus = 1"]];

const signed = (added) => ["−1", "0", "+1"][added + 1];
const equation = ({ added, result }) => `${result * 3 - added} ${added < 0 ? "−" : "+"} ${Math.abs(added)} = 3 × ${result}`;

export default class Three extends Scene {
  backdrop = "space";
  slip = null; // The turn of the latest wrong move, and why it was wrong.

  get number() {
    return this.view.chain.at(-1)?.result ?? this.view.opening;
  }

  get turn() {
    return this.view.opening === null ? 0 : this.view.chain.length + 1;
  }

  get mover() {
    return this.turn % 2;
  }

  title() {
    return this.view.blitz ? t("Blitz to 1") : t("Race to 1");
  }

  scoreText(seat) {
    return tn("{count} move", "{count} moves", this.view.chain.filter((step) => step.seat === seat).length);
  }

  react(event) {
    if (event.type === "added") {
      this.begin(SPLIT_SECONDS + (this.match.outcome ? 0.8 : 0));
      play("claim");
    } else if (event.type === "slipped") {
      this.slipped(t("{name} slipped, and in blitz that loses.", { name: this.name(event.seat) }));
      this.begin(2);
    }
  }

  slipped(why) {
    this.slip = { turn: this.turn, why };
    play("wrong");
    redraw();
  }

  draw() {
    const { view, number, turn } = this;
    const slip = this.slip?.turn === turn && this.slip.why;
    const last = view.chain.at(-1);
    const piece = (classes) => h(`b.block.${classes}`, { "aria-hidden": classes.includes("third") || null }, number ?? "?");
    return [
      h(".stage", this.timer(!this.match.outcome), h("b.equation", last && equation(last)),
        h(".number", { key: turn, class: [last && "splitting", slip && "denied"], "--digits": String(number).length },
          last && [piece("plum.third"), piece("plum.third")], piece(number === 1 ? "gold" : "purple")),
        caption(slip || this.status()), h(".duel", this.sides.map((seat) => this.player(seat)))),
      h(".controls", this.chain(), this.seat !== null && this.adds()),
    ];
  }

  recap() {
    const { opening, chain } = this.view;
    return panel("recap", opening ? t("FROM {number}", { number: opening }) : t("NO MOVES"), h("ol", scrolling(t("The moves")), chain.map((step) =>
      h("li", nameTag(this.person(step.seat)), h("b.points", equation(step))))));
  }

  status() {
    if (this.match.outcome) return this.number === 1 ? t("{name} reached 1!", { name: this.name(this.view.chain.at(-1).seat) }) : "";
    if (this.number === null) return t("Waiting for {name} to pick a number…", { name: this.name(0) });
    if (this.awaitsMe()) return t("Your turn: make {number} a multiple of three.", { number: this.number });
    return this.mover === this.seat ? t("Playing for you…") : t("Waiting for {names}…", { names: this.name(this.mover) });
  }

  player(seat) {
    const { outcome } = this.match;
    const mood = outcome ? (outcome.winners.includes(seat) ? "happy" : "robbed") : seat === this.mover ? "thinking" : "idle";
    return this.contestant(seat, mood, h("small.tag", this.view.automatic[seat] && sprite("robot", { alt: t("AUTO") }),
      // Translators: Under the name of the player whose turn it is.
      !outcome && seat === this.mover ? h("b.free", t("To move")) : this.scoreText(seat)));
  }

  chain() {
    const { opening, chain } = this.view;
    const link = (seat, number) => h("b.link", { class: colourOf(this.person(seat)) }, number, emblem(this.person(seat)));
    return panel("chain", t("THE CHAIN"), h("div", opening !== null && link(0, opening),
      chain.map((step) => [h("small", signed(step.added), h("br"), "÷3"), link(step.seat, step.result)])));
  }

  adds() {
    const on = this.view.automatic[this.seat];
    // Two buttons, since a double tap on one switch would undo itself.
    const mode = (wanted, words) => button("plum", () => wanted !== on && this.move({ type: "automatic", on: wanted }),
      { pressed: wanted === on, keys: wanted === on ? null : "A" }, words);
    const refused = (refusal) => (refusal.code === "wrong_move" ? this.slipped(sentences(refusal.reason, t("Try again."))) : complain(refusal));
    return [
      h(".row.choices", ADDS.map(([added, colour, keys]) =>
        button(`${colour}.choice`, () => this.reply(added + 1, refused), { off: !this.awaitsMe(), keys }, signed(added)))),
      h(".row", mode(false, t("BY HAND")), mode(true, [sprite("robot"), t("AUTO")])),
    ];
  }
}
