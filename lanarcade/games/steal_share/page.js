// Steal or Share: two characters, a pile of coins, and cards that flip together.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { after, now } from "/frames.js";
import { button, caption, face, range } from "/look.js";
import { mirror } from "/mirror.js";
import { chooseBot } from "/screens/dialogs.js";
import { play } from "/sound.js";
import { Scene } from "/scene.js";
import { listed, t } from "/words.js";
import { byStandIn, label, plot, rates, strip } from "./charts.js";

const REVEAL_SECONDS = 1.5;
const FLIPPED = 0.35;
const CHOICES = ["SHARE", "STEAL"]; // In the order of a prompt's.
const MOST_COINS = 8;
const OWN = "own"; // An algorithm that runs beside another client. The page cannot run it.
// By my choice and theirs: the sound, my mood, and what is said.
const ENDINGS = {
  "SHARE SHARE": ["share", "happy", () => t("Both shared!")],
  "STEAL STEAL": ["both_steal", "robbed", (name, other, coins) =>
    coins > 0 ? t("Two thieves, and only scraps.") : t("{name} and {other} both steal!", { name, other })],
  "STEAL SHARE": ["steal", "smug", (me, them) => t("{thief} stole from {victim}!", { thief: me, victim: them })],
  "SHARE STEAL": ["lose", "robbed", (me, them) => t("{thief} stole from {victim}!", { thief: them, victim: me })],
};
const signed = (coins) => (coins < 0 ? `${coins}` : `+${coins}`);
const ending = ({ choices }, seat) => ENDINGS[`${choices[seat]} ${choices[1 - seat]}`];

export default class StealShare extends Scene {
  backdrop = "show";
  past = ["", ""];

  get isOneShot() {
    return this.view.rounds === 1 && !this.view.endless;
  }

  title() {
    if (this.isOneShot && mirror.table?.event && mirror.lesson?.progress) return mirror.lesson.progress;
    return t("Round {round}/{rounds}", { round: this.view.round, rounds: this.view.endless ? "?" : this.view.rounds });
  }

  awaitsMe() {
    return super.awaitsMe() && !this.view.algorithm;
  }

  /** A view leaves out the rounds that the page has been sent before. */
  happen(update) {
    const { view } = update;
    if (view) this.past = view.past = view.past.map((latest, seat) => this.past[seat].slice(0, view.skipped ?? 0) + latest);
    super.happen(update);
  }

  react(event) {
    if (event.type === "committed" && event.seat === this.seat) play("lock");
    if (event.type !== "round_scored") return;
    this.scored = event;
    this.scoredAt = this.begin(REVEAL_SECONDS + (this.match.outcome || this.view.in_step ? 0.6 : 0));
    if (this.view.open) this.scoredAt -= FLIPPED; // The next round has begun, so there is no time for suspense.
    else play("flip");
    after(FLIPPED, () => this.scored === event && play(ending(event, this.sides[0])[0]));
  }

  /** The round whose cards are on show. */
  get reveal() {
    const movedOn = this.view.choice && !this.view.algorithm;
    return !this.view.open || (now() - this.scoredAt < REVEAL_SECONDS && !movedOn) ? this.scored : null;
  }

  draw() {
    const { view, reveal } = this;
    const told = reveal && this.age(this.scoredAt) >= FLIPPED ? reveal : null;
    const rounds = view.past[0].length - (reveal && !told ? 1 : 0);
    const [left, right] = this.sides.map((seat) => this.player(seat, reveal, told));
    return [
      h(".stage", this.timer(view.open), caption(this.status(told)),
        h(".cards", this.sides.map((seat) => this.card(seat, reveal))),
        h(".duel", left, sprite("coin-pile", { class: "pile" }), right)),
      h(".controls", strip(this, rounds), this.payoffs(), this.seat === null ? plot(this, rounds) : this.choices()),
    ];
  }

  recap() {
    if (this.isOneShot && this.scored) return [h(".cards.last", this.sides.map((seat) => this.card(seat, this.scored))), caption(this.status(this.scored))];
    return [plot(this, this.view.past[0].length), rates(this)];
  }

  status(told) {
    const { view } = this;
    const [me, them] = this.sides;
    const names = (test) => listed(this.sides.filter(test).map((seat) => this.name(seat)));
    if (view.in_step && (!this.scored || now() - this.scoredAt > REVEAL_SECONDS + FLIPPED)) return t("Waiting for the other pairs…");
    if (told) {
      const absent = names((seat) => byStandIn(view, seat, told.round - 1));
      if (absent) return t("A stand-in played for {names}.", { names: absent });
      const late = names((seat) => told.late[seat]);
      if (late) return t("Out of time, {names}: that counts as SHARE.", { names: late });
      return ending(told, me)[2](this.name(me), this.name(them), Math.max(...told.earned));
    }
    if (!view.open) return "";
    if (view.gone.length && !mirror.table?.event) return t("This is the last round with {name}.", { name: this.name(view.gone[0]) });
    if (view.algorithm === OWN) return t("Your own algorithm cannot run here.");
    if (view.algorithm && !view.choice) return t("Your algorithm is thinking…");
    if (this.awaitsMe()) return view.committed[them] ? t("They have chosen. Your move!") : t("Share, or steal?");
    return t("Waiting for {names}…", { names: names((seat) => !view.committed[seat]) });
  }

  player(seat, reveal, told) {
    const { view } = this;
    const mood = told ? ending(told, seat)[1] : view.committed[seat] || !view.open ? "locked" : "thinking";
    const earned = reveal?.earned[seat] ?? 0;
    const coins = range(Math.min(Math.max(earned, 0), MOST_COINS)).map((index) => sprite("coin.0", { class: "flying", "--index": index }));
    return this.contestant(seat, mood,
      h("b.purse", sprite("coin.0", { alt: t("Coins") }), view.scores[seat] - (told ? 0 : earned),
        view.automatic[seat] && sprite("robot", { alt: t("plays by algorithm") })),
      told && h(".winnings", { key: told.round }, coins, h("b", { class: earned <= 0 && "nothing" }, signed(earned))));
  }

  card(seat, reveal) {
    const choice = reveal?.choices[seat];
    if (!choice) return h(".slot", this.view.committed[seat] && sprite("card-back", { class: "dealt" }));
    return h(".slot", h(".flipping", { key: reveal.round }, sprite("card-back"),
      h(".front", sprite("card-face"), sprite(choice.toLowerCase()), h("b", { class: choice }, label(choice)))));
  }

  payoffs() {
    const [bothShare, bothSteal, thief, victim] = this.view.payoffs;
    const cases = [[t("Both share"), signed(bothShare)], [t("One steals"), `${signed(thief)} / ${signed(victim)}`], [t("Both steal"), signed(bothSteal)]];
    return h("ul.payoffs", cases.map(([words, pays]) => h("li", h("small", words), h("b", pays))));
  }

  choices() {
    const { view } = this;
    const { bots } = mirror.games.get(this.match.info.game); // Every strategy is also a bot.
    const choice = (name, colour, keys) => {
      const choose = () => this.reply(CHOICES.indexOf(name));
      return button(`${colour}.choice`, choose, { off: !this.awaitsMe(), pressed: view.choice === name, keys },
        h("span.glass", sprite(name.toLowerCase())), label(name));
    };
    const automate = () => chooseBot(t("IT PLAYS THE WHOLE MATCH"), bots, (strategy) => this.move({ type: "use_algorithm", strategy }), () => this.view.may_automate && !this.match.outcome);
    const chosen = bots.find((bot) => bot.name === view.algorithm);
    const row = h(".row.choices", choice("SHARE", "green", "1"), choice("STEAL", "red", "2"));
    if (mirror.table?.options.algorithms === false) return row;
    if (view.algorithm === OWN) return [row, button("orange.algorithm", () => this.move({ type: "own_algorithm_failed" }), {}, t("PLAY BY HAND"))];
    return [
      row,
      button("plum.algorithm", automate, { off: !view.may_automate, class: chosen && "lit" },
        face(chosen?.avatar ?? "bot-normal", "idle", { tint: "cyan", class: "small" }),
        chosen ? t("{name} plays for you", { name: chosen.title }) : t("PLAY WITH ALGORITHM")),
    ];
  }
}
